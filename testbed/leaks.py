"""Looks for a secret everywhere in the ledger."""


def columns_holding(fleet, secret):
    """Such as {"jobs.input"}. Checkpoints, which are bytes, are searched too."""
    columns = fleet.sql(
        """select table_name, column_name, data_type from information_schema.columns
           join information_schema.tables using (table_schema, table_name)
           where table_schema = 'public' and table_type = 'BASE TABLE'"""
    )
    searches = []
    for table, column, kind in (each.values() for each in columns):
        data = f'"{column}"' if kind == "bytea" else f"""convert_to("{column}"::text, 'utf8')"""
        searches.append(
            f"select '{table}.{column}' as name from {table}, sought where position(sought.sought in {data}) > 0"
        )
    statement = f"with sought as (select %s::bytea as sought) {' union '.join(searches)}"
    return {row["name"] for row in fleet.sql(statement, secret.encode())}
