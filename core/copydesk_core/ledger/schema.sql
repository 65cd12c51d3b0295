-- What the files in migrations/ add up to, for reading only: `make schema` writes it, and nothing runs it.
-- The migrations have the comments on tables and columns. LangGraph's tables and pgvector's are not here.

CREATE TABLE api_keys (
    id text NOT NULL,
    name text NOT NULL,
    digest text NOT NULL,
    created_at timestamp with time zone NOT NULL DEFAULT clock(),
    role text NOT NULL DEFAULT 'admin'::text,
    scope text[],
    UNIQUE (digest),
    UNIQUE (name),
    PRIMARY KEY (id),
    CHECK (role = ANY (ARRAY['viewer'::text, 'editor'::text, 'admin'::text])),
    CHECK (cardinality(scope) > 0)
);

CREATE TABLE artifacts (
    job_id text NOT NULL,
    name text NOT NULL,
    data bytea NOT NULL,
    PRIMARY KEY (job_id, name),
    FOREIGN KEY (job_id) REFERENCES jobs(id) ON DELETE CASCADE
);

CREATE TABLE assistant_versions (
    assistant_id text NOT NULL,
    version integer NOT NULL,
    workflow text NOT NULL,
    name text NOT NULL,
    description text,
    config jsonb NOT NULL,
    context jsonb NOT NULL,
    metadata jsonb NOT NULL,
    created_at timestamp with time zone NOT NULL DEFAULT clock(),
    PRIMARY KEY (assistant_id, version),
    FOREIGN KEY (assistant_id) REFERENCES assistants(id) ON DELETE CASCADE
);

CREATE TABLE assistants (
    id text NOT NULL,
    version integer NOT NULL DEFAULT 1,
    created_at timestamp with time zone NOT NULL DEFAULT clock(),
    updated_at timestamp with time zone NOT NULL DEFAULT clock(),
    profile text,
    PRIMARY KEY (id)
);

CREATE TABLE batch_rows (
    batch_id text NOT NULL,
    position integer NOT NULL,
    job_id text NOT NULL,
    known boolean NOT NULL,
    cells json,
    PRIMARY KEY (batch_id, "position"),
    FOREIGN KEY (batch_id) REFERENCES batches(id) ON DELETE CASCADE,
    FOREIGN KEY (job_id) REFERENCES jobs(id) ON DELETE CASCADE
);
CREATE INDEX batch_rows_known ON batch_rows USING btree (batch_id, "position") WHERE known;
CREATE INDEX batch_rows_of_job ON batch_rows USING btree (job_id);

CREATE TABLE batches (
    id text NOT NULL,
    name text,
    callback_url text,
    pause_cause text,
    created_at timestamp with time zone NOT NULL DEFAULT clock(),
    resumed_at timestamp with time zone NOT NULL DEFAULT clock(),
    columns json NOT NULL DEFAULT '[]'::json,
    changed integer NOT NULL DEFAULT 0,
    left_out integer NOT NULL DEFAULT 0,
    seq bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
    profiles text[],
    aged_out integer NOT NULL DEFAULT 0,
    UNIQUE (seq),
    PRIMARY KEY (id)
);
CREATE CONSTRAINT TRIGGER announce_new_batch AFTER INSERT ON batches DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (new.callback_url IS NOT NULL) EXECUTE FUNCTION announce_new_batch();
CREATE TRIGGER announce_pause AFTER UPDATE OF pause_cause ON batches FOR EACH ROW WHEN (old.pause_cause IS NULL AND new.pause_cause IS NOT NULL) EXECUTE FUNCTION announce_pause();
CREATE TRIGGER note_deletions AFTER DELETE ON batches REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT WHEN (signer() IS NOT NULL) EXECUTE FUNCTION note_deletions();

CREATE TABLE budgets (
    id text NOT NULL,
    tokens bigint,
    cost numeric,
    currency text,
    used_tokens bigint NOT NULL DEFAULT 0,
    used_cost numeric NOT NULL DEFAULT 0,
    spent boolean NOT NULL DEFAULT false,
    needs_tokens bigint,
    needs_cost numeric,
    PRIMARY KEY (id),
    CHECK (tokens IS NOT NULL OR cost IS NOT NULL),
    CHECK ((cost IS NULL) = (currency IS NULL))
);
CREATE TRIGGER announce_budget AFTER UPDATE OF spent ON budgets FOR EACH ROW WHEN (new.spent AND NOT old.spent) EXECUTE FUNCTION announce_budget();

CREATE TABLE callbacks (
    id text NOT NULL DEFAULT 'msg_'::text || replace(gen_random_uuid()::text, '-'::text, ''::text),
    seq bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
    type text NOT NULL,
    job_id text,
    batch_id text,
    data json NOT NULL,
    url text,
    receiver text NOT NULL GENERATED ALWAYS AS (
CASE
    WHEN url IS NULL THEN 'notify_url'::text
    ELSE lower(COALESCE("substring"(url, '://(?:[^/?#]*@)?([^/?#]*)'::text), ''::text))
END) STORED,
    state text NOT NULL DEFAULT 'pending'::text,
    attempts integer NOT NULL DEFAULT 0,
    token uuid,
    error text,
    orphaned boolean NOT NULL DEFAULT false,
    created_at timestamp with time zone NOT NULL DEFAULT clock(),
    next_attempt_at timestamp with time zone DEFAULT clock(),
    keep_until timestamp with time zone,
    UNIQUE (seq),
    PRIMARY KEY (id),
    CHECK (state = ANY (ARRAY['pending'::text, 'delivered'::text, 'failed'::text])),
    CONSTRAINT pending_has_a_next_attempt CHECK ((state = 'pending'::text) = (next_attempt_at IS NOT NULL)),
    CONSTRAINT pending_is_kept CHECK ((state = 'pending'::text) = (keep_until IS NULL))
);
CREATE INDEX callbacks_due ON callbacks USING btree (receiver, next_attempt_at, seq) WHERE state = 'pending'::text;
CREATE INDEX callbacks_of_batch ON callbacks USING btree (batch_id);
CREATE INDEX callbacks_of_job ON callbacks USING btree (job_id);
CREATE INDEX callbacks_to_prune ON callbacks USING btree (keep_until) WHERE keep_until IS NOT NULL;

CREATE TABLE calls (
    id uuid NOT NULL,
    job_id text NOT NULL,
    batch_id text,
    attempt uuid NOT NULL,
    at timestamp with time zone NOT NULL DEFAULT clock(),
    kind text NOT NULL,
    role text NOT NULL,
    model text NOT NULL,
    outcome text,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL DEFAULT 0,
    estimated boolean NOT NULL DEFAULT true,
    cost numeric,
    currency text,
    charged_tokens bigint NOT NULL,
    charged_cost numeric,
    task_id text,
    step text,
    failed_before uuid,
    PRIMARY KEY (id),
    FOREIGN KEY (job_id) REFERENCES jobs(id) ON DELETE CASCADE,
    CHECK (kind = ANY (ARRAY['chat'::text, 'embedding'::text, 'search'::text, 'image'::text]))
);
CREATE INDEX calls_by_time ON calls USING btree (at);
CREATE INDEX calls_of_batch ON calls USING btree (batch_id, role, at) WHERE batch_id IS NOT NULL;
CREATE INDEX calls_of_job ON calls USING btree (job_id);
CREATE INDEX calls_open ON calls USING btree (attempt) WHERE outcome IS NULL;
CREATE TRIGGER charge_budgets AFTER INSERT OR UPDATE ON calls FOR EACH ROW EXECUTE FUNCTION charge_budgets();
CREATE TRIGGER tell_of_call AFTER UPDATE OF outcome ON calls FOR EACH ROW WHEN (new.outcome = ANY (ARRAY['no_access'::text, 'no_credit'::text])) EXECUTE FUNCTION tell_of_call();

CREATE TABLE channels (
    name text NOT NULL,
    events text[] NOT NULL,
    profiles text[] NOT NULL,
    gather interval NOT NULL,
    seen_at timestamp with time zone NOT NULL DEFAULT clock(),
    token uuid,
    attempts integer NOT NULL DEFAULT 0,
    not_before timestamp with time zone NOT NULL DEFAULT '-infinity'::timestamp with time zone,
    error text,
    sent_at timestamp with time zone,
    PRIMARY KEY (name)
);

CREATE TABLE collections (
    id integer NOT NULL GENERATED ALWAYS AS IDENTITY,
    name text NOT NULL,
    passages bigint NOT NULL DEFAULT 0,
    length bigint NOT NULL DEFAULT 0,
    UNIQUE (name),
    PRIMARY KEY (id)
);

CREATE TABLE console_sessions (
    digest text NOT NULL,
    api_key_id text NOT NULL,
    notices jsonb NOT NULL DEFAULT '[]'::jsonb,
    expires_at timestamp with time zone NOT NULL,
    PRIMARY KEY (digest),
    FOREIGN KEY (api_key_id) REFERENCES api_keys(id) ON DELETE CASCADE
);

CREATE TABLE copydesk_migrations (
    name text NOT NULL,
    breaking boolean NOT NULL,
    PRIMARY KEY (name)
);

CREATE TABLE deletions (
    id text NOT NULL,
    profiles text[],
    deleted_by text NOT NULL DEFAULT signer(),
    at timestamp with time zone NOT NULL DEFAULT clock(),
    PRIMARY KEY (id)
);
CREATE INDEX deletions_by_age ON deletions USING btree (at);

CREATE TABLE documents (
    id bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
    collection_id integer NOT NULL,
    source text NOT NULL,
    origin text NOT NULL,
    title text NOT NULL,
    digest text NOT NULL,
    added_at timestamp with time zone NOT NULL DEFAULT clock(),
    private boolean,
    date text,
    publisher text,
    address text,
    UNIQUE (collection_id, origin),
    UNIQUE (source, collection_id),
    PRIMARY KEY (id),
    FOREIGN KEY (collection_id) REFERENCES collections(id)
);

CREATE TABLE events (
    id bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
    job_id text NOT NULL,
    at timestamp with time zone NOT NULL DEFAULT clock(),
    kind text NOT NULL,
    data jsonb NOT NULL,
    task_id text,
    UNIQUE (job_id, task_id),
    PRIMARY KEY (id),
    FOREIGN KEY (job_id) REFERENCES jobs(id) ON DELETE CASCADE
);
CREATE INDEX events_of_lost_workers ON events USING btree (at) WHERE (data ->> 'reason'::text) = 'worker_lost'::text;
CREATE TRIGGER sign_event BEFORE INSERT ON events FOR EACH ROW WHEN (current_setting('copydesk.by'::text, true) <> ''::text) EXECUTE FUNCTION sign_event();

CREATE TABLE found_addresses (
    job_id text NOT NULL,
    digests uuid[] NOT NULL,
    signed jsonb,
    FOREIGN KEY (job_id) REFERENCES jobs(id) ON DELETE CASCADE
);
CREATE INDEX found_addresses_of_job ON found_addresses USING btree (job_id);

CREATE TABLE generated_webhook_secret (
    only_row boolean NOT NULL DEFAULT true,
    secret text NOT NULL,
    PRIMARY KEY (only_row),
    CHECK (only_row)
);

CREATE TABLE idempotent_requests (
    api_key_id text NOT NULL,
    key text NOT NULL,
    fingerprint text NOT NULL,
    outcome jsonb,
    created_at timestamp with time zone NOT NULL DEFAULT clock(),
    PRIMARY KEY (api_key_id, key),
    FOREIGN KEY (api_key_id) REFERENCES api_keys(id) ON DELETE CASCADE
);
CREATE INDEX idempotent_requests_by_age ON idempotent_requests USING btree (created_at);

CREATE TABLE jobs (
    id text NOT NULL,
    seq bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
    batch_id text,
    custom_id text,
    workflow text NOT NULL,
    version integer NOT NULL,
    priority text NOT NULL,
    profile_name text NOT NULL,
    profile jsonb NOT NULL,
    input json NOT NULL,
    metadata json NOT NULL,
    options json NOT NULL,
    callback_url text,
    series text,
    replay_of text,
    state text NOT NULL DEFAULT 'queued'::text,
    reason text,
    waits_for text,
    run_after timestamp with time zone,
    paused boolean NOT NULL DEFAULT false,
    rescued boolean NOT NULL DEFAULT false,
    dispatched_at timestamp with time zone,
    worker_id text,
    token uuid,
    step text,
    attempts integer NOT NULL DEFAULT 0,
    crashes integer NOT NULL DEFAULT 0,
    hold integer NOT NULL DEFAULT 0,
    interrupts text[] NOT NULL DEFAULT '{}'::text[],
    replies json,
    declined_by text[] NOT NULL DEFAULT '{}'::text[],
    result json,
    error jsonb,
    pruned boolean NOT NULL DEFAULT false,
    created_at timestamp with time zone NOT NULL DEFAULT clock(),
    changed_at timestamp with time zone NOT NULL DEFAULT clock(),
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    queue text GENERATED ALWAYS AS (queue_name(workflow, version)) STORED,
    rank integer GENERATED ALWAYS AS (
CASE
    WHEN rescued THEN 0
    WHEN priority = 'high'::text THEN 1
    WHEN priority = 'normal'::text THEN 2
    ELSE 3
END) STORED,
    lane text GENERATED ALWAYS AS (COALESCE(batch_id, ''::text)) STORED,
    row_key uuid,
    max_calls integer,
    shown json,
    past_replies json[] NOT NULL DEFAULT '{}'::json[],
    last_worker text,
    result_kind text,
    thread text,
    taken_over_by text,
    retries integer NOT NULL DEFAULT 0,
    UNIQUE (seq),
    PRIMARY KEY (id),
    FOREIGN KEY (batch_id) REFERENCES batches(id) ON DELETE CASCADE,
    FOREIGN KEY (thread) REFERENCES threads(id),
    CONSTRAINT a_wait_has_an_end CHECK (state <> 'queued'::text OR reason IS NULL OR (reason = ANY (ARRAY['budget'::text, 'turn'::text, 'node'::text])) OR run_after IS NOT NULL),
    CONSTRAINT failed_has_an_error CHECK (state <> 'failed'::text OR error IS NOT NULL),
    CONSTRAINT final_has_a_finish_time CHECK ((state = ANY (ARRAY['done'::text, 'failed'::text, 'cancelled'::text])) = (finished_at IS NOT NULL)),
    CONSTRAINT held_has_a_reason CHECK (state <> 'held'::text OR reason IS NOT NULL),
    CHECK (attempts >= 0),
    CHECK (max_calls > 0),
    CHECK (priority = ANY (ARRAY['high'::text, 'normal'::text, 'low'::text])),
    CHECK (state = ANY (ARRAY['queued'::text, 'running'::text, 'held'::text, 'done'::text, 'failed'::text, 'cancelled'::text])),
    CONSTRAINT only_waiting_has_a_reason CHECK (reason IS NULL OR (state = ANY (ARRAY['queued'::text, 'held'::text]))),
    CONSTRAINT running_has_an_owner CHECK ((state = 'running'::text) = (token IS NOT NULL) AND (state = 'running'::text) = (worker_id IS NOT NULL))
);
CREATE INDEX jobs_by_last_worker ON jobs USING btree (last_worker, state) WHERE state = ANY (ARRAY['done'::text, 'failed'::text]);
CREATE INDEX jobs_by_row_key ON jobs USING btree (row_key, seq);
CREATE INDEX jobs_errands ON jobs USING btree (finished_at) WHERE state = 'done'::text AND (workflow = ANY (ARRAY['publish'::text, 'copydesk.edit'::text, 'copydesk.refresh'::text, 'copydesk.sync'::text, 'copydesk.plan'::text, 'copydesk.audit'::text, 'copydesk.audit_no_model'::text]));
CREATE INDEX jobs_finished ON jobs USING btree (finished_at) INCLUDE (state) WHERE finished_at IS NOT NULL;
CREATE INDEX jobs_for_articles ON jobs USING btree ((input ->> 'job'::text), seq) WHERE workflow = ANY (ARRAY['publish'::text, 'copydesk.edit'::text, 'copydesk.refresh'::text]);
CREATE INDEX jobs_having_turns ON jobs USING btree (series) WHERE series IS NOT NULL AND (state = ANY (ARRAY['queued'::text, 'running'::text, 'held'::text])) AND reason IS DISTINCT FROM 'turn'::text;
CREATE INDEX jobs_held ON jobs USING btree (seq) WHERE state = 'held'::text;
CREATE INDEX jobs_in_batch ON jobs USING btree (batch_id, seq);
CREATE INDEX jobs_in_series ON jobs USING btree (series, seq) WHERE series IS NOT NULL;
CREATE INDEX jobs_on_sites ON jobs USING btree (workflow, seq) WHERE workflow = ANY (ARRAY['copydesk.sync'::text, 'copydesk.plan'::text]);
CREATE INDEX jobs_on_thread ON jobs USING btree (thread, seq) WHERE thread IS NOT NULL;
CREATE INDEX jobs_open_on_thread ON jobs USING btree (thread, seq) WHERE thread IS NOT NULL AND finished_at IS NULL;
CREATE INDEX jobs_outcomes ON jobs USING btree (batch_id, changed_at) WHERE state = ANY (ARRAY['held'::text, 'done'::text, 'failed'::text]);
CREATE INDEX jobs_ready ON jobs USING btree (queue, rank, lane, seq) WHERE state = 'queued'::text AND reason IS NULL AND NOT paused;
CREATE INDEX jobs_running ON jobs USING btree (worker_id) WHERE state = 'running'::text OR worker_id IS NOT NULL;
CREATE INDEX jobs_stamped ON jobs USING btree (dispatched_at) WHERE dispatched_at IS NOT NULL;
CREATE INDEX jobs_to_count ON jobs USING btree (id) INCLUDE (batch_id, state, reason, paused, queue);
CREATE INDEX jobs_to_prune ON jobs USING btree (finished_at) WHERE finished_at IS NOT NULL AND NOT pruned;
CREATE INDEX jobs_unsettled ON jobs USING btree (batch_id, state, seq) WHERE state = ANY (ARRAY['queued'::text, 'running'::text]);
CREATE INDEX jobs_waiting ON jobs USING btree (run_after) WHERE state = 'queued'::text AND (reason <> ALL (ARRAY['endpoint'::text, 'budget'::text, 'turn'::text]));
CREATE INDEX jobs_waiting_for_endpoints ON jobs USING btree (queue, waits_for, seq) WHERE state = 'queued'::text AND reason = 'endpoint'::text;
CREATE INDEX jobs_waiting_for_nodes ON jobs USING btree (seq) WHERE state = 'queued'::text AND reason = 'node'::text;
CREATE INDEX jobs_waiting_for_turns ON jobs USING btree (series, seq) WHERE state = 'queued'::text AND reason = 'turn'::text;
CREATE TRIGGER announce_ended AFTER UPDATE ON jobs REFERENCING OLD TABLE AS was NEW TABLE AS became FOR EACH STATEMENT EXECUTE FUNCTION announce_ended();
CREATE TRIGGER announce_job AFTER UPDATE OF state ON jobs FOR EACH ROW WHEN (new.callback_url IS NOT NULL AND old.state <> new.state AND (new.state <> ALL (ARRAY['queued'::text, 'running'::text])) AND new.taken_over_by IS NULL) EXECUTE FUNCTION announce_job();
CREATE TRIGGER change_state BEFORE UPDATE OF state ON jobs FOR EACH ROW WHEN (old.state <> new.state) EXECUTE FUNCTION change_state();
CREATE TRIGGER delete_checkpoints AFTER DELETE ON jobs REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION delete_checkpoints();
CREATE TRIGGER delete_emptied_threads AFTER DELETE ON jobs REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION delete_emptied_threads();
CREATE TRIGGER forget_addresses AFTER UPDATE OF state, pruned ON jobs FOR EACH ROW WHEN (new.state = 'done'::text OR new.pruned) EXECUTE FUNCTION forget_addresses();
CREATE TRIGGER inherit_addresses AFTER INSERT ON jobs FOR EACH ROW WHEN (new.replay_of IS NOT NULL) EXECUTE FUNCTION inherit_addresses();
CREATE TRIGGER join_thread BEFORE INSERT ON jobs FOR EACH ROW WHEN ((new.options ->> 'thread'::text) IS NOT NULL AND new.replay_of IS NULL) EXECUTE FUNCTION join_thread();
CREATE TRIGGER keep_reply BEFORE UPDATE OF replies ON jobs FOR EACH ROW WHEN (old.replies::text ~~ '%://%'::text AND old.replies::text IS DISTINCT FROM new.replies::text) EXECUTE FUNCTION keep_reply();
CREATE TRIGGER keep_rows_known AFTER DELETE ON jobs REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION keep_rows_known();
CREATE TRIGGER note_deletions AFTER DELETE ON jobs REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT WHEN (signer() IS NOT NULL) EXECUTE FUNCTION note_deletions();
CREATE TRIGGER note_pause AFTER UPDATE OF paused ON jobs FOR EACH ROW WHEN (old.paused <> new.paused AND old.state = new.state AND signer() IS NOT NULL) EXECUTE FUNCTION note_pause();
CREATE TRIGGER note_worker BEFORE UPDATE OF worker_id ON jobs FOR EACH ROW WHEN (new.worker_id IS NOT NULL) EXECUTE FUNCTION note_worker();
CREATE TRIGGER tell_of_job AFTER UPDATE OF state ON jobs FOR EACH ROW WHEN (old.state = 'running'::text AND (new.state = 'held'::text OR new.state = 'failed'::text AND (new.error ->> 'code'::text) = 'site_auth'::text)) EXECUTE FUNCTION tell_of_job();

CREATE TABLE known_rows (
    key uuid NOT NULL,
    aged_out boolean NOT NULL DEFAULT false,
    PRIMARY KEY (key)
);

CREATE TABLE marks (
    job_id text NOT NULL,
    key text NOT NULL,
    value json NOT NULL,
    PRIMARY KEY (job_id, key),
    FOREIGN KEY (job_id) REFERENCES jobs(id) ON DELETE CASCADE
);

CREATE TABLE news (
    seq bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
    channel text NOT NULL,
    event text NOT NULL,
    subject text NOT NULL,
    job_id text,
    batch_id text,
    data jsonb NOT NULL,
    at timestamp with time zone NOT NULL DEFAULT clock(),
    token uuid,
    sent boolean NOT NULL DEFAULT false,
    UNIQUE (channel, event, subject),
    PRIMARY KEY (seq)
);
CREATE INDEX news_by_age ON news USING btree (at);
CREATE INDEX news_to_send ON news USING btree (channel) WHERE NOT sent;

CREATE TABLE outages (
    model text NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    PRIMARY KEY (model)
);

CREATE TABLE passages (
    id bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
    document_id bigint NOT NULL,
    collection_id integer NOT NULL,
    position integer NOT NULL,
    length integer NOT NULL,
    heading text NOT NULL,
    text text NOT NULL,
    terms tsvector NOT NULL,
    UNIQUE (document_id, "position"),
    PRIMARY KEY (id),
    FOREIGN KEY (document_id) REFERENCES documents(id) ON DELETE CASCADE
);
CREATE TRIGGER index_passages AFTER INSERT ON passages REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION index_passages();
CREATE TRIGGER unindex_passages AFTER DELETE ON passages REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION unindex_passages();

CREATE TABLE postings (
    collection_id integer NOT NULL,
    size integer NOT NULL GENERATED ALWAYS AS (cardinality(entries)) STORED,
    block bigint NOT NULL,
    term text COLLATE "C" NOT NULL,
    entries bigint[] STORAGE EXTERNAL NOT NULL,
    PRIMARY KEY (term, collection_id, block)
);
CREATE INDEX emptied_postings ON postings USING btree (collection_id) WHERE size = 0;

CREATE TABLE posts (
    job_id text NOT NULL,
    site text NOT NULL,
    post_id bigint,
    media_id bigint,
    fingerprint text,
    sending text,
    released boolean NOT NULL DEFAULT false,
    place timestamp with time zone,
    post_text_id text,
    media_text_id text,
    status text,
    UNIQUE (site, place),
    PRIMARY KEY (job_id, site)
);

CREATE TABLE schedules (
    id text NOT NULL,
    seq bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
    profile text NOT NULL,
    stated json NOT NULL,
    rows json NOT NULL,
    size integer NOT NULL,
    backlog text[] NOT NULL,
    profiles jsonb NOT NULL,
    sites text[] NOT NULL,
    folder text NOT NULL,
    host text,
    paused boolean NOT NULL,
    next_at timestamp with time zone,
    retry_at timestamp with time zone,
    stage text,
    worker_id text,
    token uuid,
    last_at timestamp with time zone,
    last_batch text,
    last_queued integer NOT NULL DEFAULT 0,
    problem text,
    created_at timestamp with time zone NOT NULL DEFAULT clock(),
    updated_at timestamp with time zone NOT NULL DEFAULT clock(),
    scope text[],
    UNIQUE (seq),
    PRIMARY KEY (id),
    CONSTRAINT a_claim_has_a_token CHECK ((worker_id IS NULL) = (token IS NULL)),
    CONSTRAINT paused_has_no_next_time CHECK (NOT paused OR next_at IS NULL),
    CHECK (stage = ANY (ARRAY['sync'::text, 'audit'::text]))
);
CREATE INDEX schedules_by_next_time ON schedules USING btree (next_at);
CREATE INDEX schedules_under_way ON schedules USING btree (stage) WHERE stage IS NOT NULL;
CREATE TRIGGER announce_problem AFTER UPDATE OF problem ON schedules FOR EACH ROW WHEN (new.problem IS NOT NULL AND new.problem IS DISTINCT FROM old.problem) EXECUTE FUNCTION announce_problem();

CREATE TABLE site_posts (
    site text NOT NULL,
    id text NOT NULL,
    link text NOT NULL,
    title text NOT NULL,
    status text NOT NULL,
    published_at timestamp with time zone,
    job_id text,
    summary text NOT NULL,
    headings text[] NOT NULL,
    text text NOT NULL,
    links text[] NOT NULL,
    seen_at timestamp with time zone NOT NULL DEFAULT clock(),
    is_read boolean NOT NULL DEFAULT true,
    listed_date timestamp with time zone,
    PRIMARY KEY (site, id),
    FOREIGN KEY (site) REFERENCES site_syncs(site) ON DELETE CASCADE
);
CREATE INDEX site_posts_by_job ON site_posts USING btree (job_id) WHERE job_id IS NOT NULL;
CREATE INDEX site_posts_by_link ON site_posts USING hash (link);

CREATE TABLE site_subjects (
    id bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
    site text NOT NULL,
    post_id text,
    job_id text,
    title text NOT NULL,
    language text,
    title_terms text[] NOT NULL,
    key_terms text[] NOT NULL,
    weights json,
    model text,
    signs bit varying,
    vector real[],
    UNIQUE (job_id),
    UNIQUE (site, post_id),
    PRIMARY KEY (id),
    FOREIGN KEY (job_id) REFERENCES jobs(id) ON DELETE CASCADE,
    FOREIGN KEY (site, post_id) REFERENCES site_posts(site, id) ON DELETE CASCADE,
    CONSTRAINT a_post_or_a_job CHECK ((post_id IS NULL) <> (job_id IS NULL))
);
CREATE INDEX site_subjects_by_term ON site_subjects USING gin (key_terms);

CREATE TABLE site_syncs (
    site text NOT NULL,
    origin text NOT NULL,
    synced_at timestamp with time zone,
    read_whole_at timestamp with time zone,
    PRIMARY KEY (site)
);

CREATE TABLE site_terms (
    site text NOT NULL,
    term text COLLATE "C" NOT NULL,
    posts integer NOT NULL,
    PRIMARY KEY (site, term),
    FOREIGN KEY (site) REFERENCES site_syncs(site) ON DELETE CASCADE
);

CREATE TABLE store (
    prefix text NOT NULL,
    key text NOT NULL,
    value jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP,
    expires_at timestamp with time zone,
    ttl interval,
    fields text[],
    terms tsvector,
    embedded_by text,
    PRIMARY KEY (prefix, key)
);
CREATE TRIGGER unindex_item BEFORE UPDATE OF value, fields ON store FOR EACH ROW WHEN (old.value <> new.value OR old.fields IS DISTINCT FROM new.fields) EXECUTE FUNCTION unindex_item();

CREATE TABLE store_meanings (
    prefix text NOT NULL,
    key text NOT NULL,
    signs bit varying NOT NULL,
    vector real[] NOT NULL,
    FOREIGN KEY (prefix, key) REFERENCES store(prefix, key) ON DELETE CASCADE
);
CREATE INDEX store_meanings_of_item ON store_meanings USING btree (prefix, key);

CREATE TABLE threads (
    id text NOT NULL,
    profile text NOT NULL,
    workflow text,
    version integer,
    metadata jsonb NOT NULL DEFAULT '{}'::jsonb,
    kept boolean NOT NULL DEFAULT false,
    ttl interval,
    state json,
    state_is_current boolean NOT NULL DEFAULT true,
    last_job text,
    before json,
    created_at timestamp with time zone NOT NULL DEFAULT clock(),
    updated_at timestamp with time zone NOT NULL DEFAULT clock(),
    PRIMARY KEY (id)
);
CREATE INDEX threads_by_update ON threads USING btree (updated_at);
CREATE INDEX threads_that_expire ON threads USING btree (id) WHERE ttl IS NOT NULL;
CREATE TRIGGER delete_checkpoints AFTER DELETE ON threads REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION delete_checkpoints();

CREATE TABLE turns (
    lane text NOT NULL,
    turn bigint NOT NULL,
    PRIMARY KEY (lane)
);

CREATE TABLE web_cache (
    key text NOT NULL,
    value json NOT NULL,
    stored_at timestamp with time zone NOT NULL DEFAULT clock(),
    PRIMARY KEY (key)
);
CREATE INDEX web_cache_by_age ON web_cache USING btree (stored_at);

CREATE UNLOGGED TABLE worker_connections (
    worker_id text NOT NULL,
    backend integer NOT NULL,
    server_started_at timestamp with time zone NOT NULL,
    PRIMARY KEY (worker_id),
    FOREIGN KEY (worker_id) REFERENCES workers(id) ON DELETE CASCADE
);

CREATE TABLE workers (
    id text NOT NULL,
    name text NOT NULL,
    host text NOT NULL,
    pid integer NOT NULL,
    version text NOT NULL,
    slots integer NOT NULL,
    workflows jsonb NOT NULL,
    models jsonb NOT NULL,
    usable text[] NOT NULL,
    outages jsonb NOT NULL,
    notifies boolean NOT NULL,
    details jsonb NOT NULL,
    lease interval NOT NULL,
    draining boolean NOT NULL DEFAULT false,
    started_at timestamp with time zone NOT NULL DEFAULT clock(),
    heartbeat_at timestamp with time zone NOT NULL DEFAULT clock(),
    steady_since timestamp with time zone NOT NULL,
    earlier_queues text[] NOT NULL DEFAULT '{}'::text[],
    PRIMARY KEY (id),
    CHECK (slots > 0)
);
CREATE TRIGGER announce_outages AFTER INSERT OR UPDATE ON workers FOR EACH ROW WHEN (new.outages <> '{}'::jsonb) EXECUTE FUNCTION announce_outages();
CREATE TRIGGER tell_of_forgotten_worker AFTER DELETE ON workers FOR EACH ROW WHEN ((old.heartbeat_at + old.lease) <= clock()) EXECUTE FUNCTION tell_of_forgotten_worker();
CREATE TRIGGER tell_of_outages AFTER INSERT OR UPDATE ON workers FOR EACH ROW WHEN (new.outages <> '{}'::jsonb) EXECUTE FUNCTION tell_of_outages();

CREATE TABLE workflows (
    name text NOT NULL,
    version integer NOT NULL,
    input_schema jsonb,
    mermaid text,
    serial_by text,
    published_at timestamp with time zone NOT NULL DEFAULT clock(),
    description text,
    outline json,
    PRIMARY KEY (name, version)
);

CREATE VIEW assistant_records AS
 SELECT assistant_versions.assistant_id, assistants.version, assistant_versions.workflow AS graph_id,
    assistant_versions.name, assistant_versions.description, assistant_versions.config,
    assistant_versions.context, assistant_versions.metadata, assistants.created_at,
    assistants.updated_at
   FROM assistants
     JOIN assistant_versions USING (version)
  WHERE assistant_versions.assistant_id = assistants.id;

CREATE VIEW claims AS
 SELECT id, state, custom_id, batch_id, workflow, version, profile, input, metadata, options,
    attempts, crashes, seq, priority, thread, replies, past_replies, clock() AS now,
    ( SELECT json_object_agg(marks.key, marks.value) AS json_object_agg
           FROM marks
          WHERE marks.job_id = jobs.id) AS marks,
    started_at = clock() AND replay_of IS NULL AS first_run,
    (EXISTS ( SELECT
           FROM budgets
          WHERE budgets.id = ANY (ARRAY[jobs.id, jobs.batch_id]))) AS budgeted,
    retries
   FROM jobs;

CREATE VIEW job_records AS
 SELECT id, seq, custom_id, batch_id, workflow, version, profile_name AS profile, priority, state,
        CASE
            WHEN state <> 'queued'::text THEN reason
            WHEN paused THEN 'paused'::text
            WHEN reason IS NULL AND NOT (queue IN ( SELECT offers.queue
               FROM offers)) THEN 'no_worker'::text
            ELSE reason
        END AS reason,
        CASE
            WHEN reason IS NOT NULL THEN waits_for
            ELSE NULL::text
        END AS waits_for,
    step, attempts, hold, replay_of, input, metadata, result, error,
    ARRAY( SELECT artifacts.name
           FROM artifacts
          WHERE artifacts.job_id = jobs.id
          ORDER BY artifacts.name) AS artifacts,
    ( SELECT usage_of(array_agg(calls.*)) AS usage_of
           FROM calls
          WHERE calls.job_id = jobs.id) AS usage,
        CASE
            WHEN max_calls IS NOT NULL OR reason = 'budget'::text AND waits_for = id THEN budget_with_cap(jobs.*)
            ELSE ( SELECT to_json(budgets.*) AS to_json
               FROM budgets
              WHERE budgets.id = jobs.id)
        END AS budget,
    created_at, run_after, started_at, finished_at, result_kind, thread, taken_over_by
   FROM jobs;

CREATE VIEW live_workers AS
 SELECT id, name, host, pid, version, slots, workflows, models, usable, outages, notifies, details,
    lease, draining, started_at, heartbeat_at, steady_since, earlier_queues
   FROM workers
  WHERE (heartbeat_at + lease) > clock();

CREATE VIEW offers AS
 SELECT takers.id AS worker_id, queues.queue, takers.usable
   FROM takers,
    LATERAL ( SELECT queue_name(jsonb_each_text.key, jsonb_each_text.value::integer) AS queue
           FROM jsonb_each_text(takers.workflows) jsonb_each_text(key, value)
        UNION ALL
         SELECT unnest(takers.earlier_queues) AS unnest) queues;

CREATE VIEW takers AS
 SELECT id, name, host, pid, version, slots, workflows, models, usable, outages, notifies, details,
    lease, draining, started_at, heartbeat_at, steady_since, earlier_queues
   FROM live_workers worker
  WHERE NOT draining AND (outages = '{}'::jsonb OR NOT (EXISTS ( SELECT
           FROM live_workers better
          WHERE NOT better.draining AND better.workflows @> worker.workflows AND better.earlier_queues @> worker.earlier_queues AND better.usable @> worker.usable AND (EXISTS ( SELECT
                   FROM unnest(better.usable) entry(entry)
                  WHERE worker.outages ? entry.entry AND (entry.entry <> ALL (worker.usable)))))));

CREATE VIEW thread_records AS
 SELECT threads.id, threads.profile, threads.workflow, threads.metadata,
        CASE
            WHEN is_busy(threads.id) THEN 'busy'::text
            WHEN last.state = 'failed'::text THEN 'error'::text
            WHEN (last.id IS NULL OR last.state = 'held'::text OR last.taken_over_by IS NOT NULL) AND json_array_length(threads.state -> 'next'::text) > 0 THEN 'interrupted'::text
            WHEN (EXISTS ( SELECT
               FROM jobs
              WHERE jobs.thread = threads.id AND jobs.finished_at IS NULL AND jobs.state = 'queued'::text)) THEN 'interrupted'::text
            ELSE 'idle'::text
        END AS status,
    threads.state, EXTRACT(epoch FROM threads.ttl)::double precision / 60::double precision AS ttl,
    threads.created_at, threads.updated_at
   FROM threads
     LEFT JOIN jobs last ON last.id = threads.last_job;

CREATE FUNCTION admit_after_failure(failed calls)
 RETURNS text
 LANGUAGE plpgsql
AS $function$
declare
    batch batches;
    last_success timestamptz;
    since record;
begin
    select * into batch from batches where id = failed.batch_id for no key update;
    if batch.pause_cause is not null then
        -- Unless a person has resumed this job on its own.
        return case when (select paused from jobs where id = failed.job_id) then 'spent' else 'ok' end;
    end if;
    -- The last few jobs may be at fault themselves, and soon run out of attempts. But a 429 costs none.
    if failed.outcome <> 'model_rate_limited'
       and not exists (select from jobs where batch_id = batch.id and state in ('queued', 'running') offset 10) then
        return 'ok';
    end if;
    -- A step's short call may work each time that its long one fails. So a success counts once its step is saved,
    -- or if it is the very request that had failed.
    select coalesce(saved.at, calls.at) into last_success
    from calls left join events saved on (saved.job_id, saved.task_id, saved.kind) = (calls.job_id, calls.task_id, 'step')
    where batch_id = batch.id and role = failed.role and step is not distinct from failed.step and outcome = 'ok'
      and (saved.id is not null or failed_before = attempt)
    order by calls.at desc limit 1;
    if last_success > failed.at then
        return 'ok';
    end if;
    select count(*) as calls, max(at) as latest into since
    from calls
    where batch_id = batch.id and role = failed.role and step is not distinct from failed.step
      and at >= greatest(last_success, batch.resumed_at)
      and failed_before is not null and (is_billed_failure(calls) or is_in_flight(calls));
    if since.calls < 10 then
        return 'ok';
    elsif exists (
        select from calls
        where batch_id = batch.id and role = failed.role and step is not distinct from failed.step
          and outcome is null and at <= since.latest and is_in_flight(calls)
    ) then
        return 'wait';
    end if;
    perform pause_batch(batch.id, format(
        '%s: Calls of the role %L to %L were billed and gave no usable reply, even when made again. '
        'A proxy may be cutting long replies, or the model''s timeout or max_tokens may be too low.',
        failed.outcome, failed.role, failed.model
    ));
    return 'spent';
end $function$;

CREATE FUNCTION announce_batches(ended text[], own text[])
 RETURNS void
 LANGUAGE plpgsql
 SET enable_seqscan TO 'off'
AS $function$
begin
    perform announce_if_settled(id) from (
        select id from batches
        where id = any(own || array(select distinct batch_id from batch_rows where job_id = any(ended) and known))
          and (callback_url is not null or exists (select from channels where 'batch.done' = any(events)))
        order by id
    ) touched;
end $function$;

CREATE FUNCTION announce_budget()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    perform notify_operator(
        'budget.reached',
        (select id from jobs where id = new.id),
        coalesce((select batch_id from jobs where id = new.id), (select id from batches where id = new.id)),
        (to_jsonb(new) - 'spent')::json
    );
    return null;
end $function$;

CREATE FUNCTION announce_ended()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    perform announce_batches(array_agg(id), array_agg(distinct batch_id)) from (
        select id, batch_id from was where state in ('queued', 'running') and batch_id is not null
        intersect
        select id, batch_id from became where state not in ('queued', 'running')
    ) ended
    having count(*) > 0;
    return null;
end $function$;

CREATE FUNCTION announce_if_settled(batch text)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
declare
    counts json;
begin
    -- A queued job that we pin until our commit ends after it, and then sees what we did. So most of a
    -- batch's jobs wait for nobody.
    -- Ordered by the batch too, which `=` would optimise away, so that no plan walks back through later batches.
    perform from jobs where batch_id between batch and batch and state = 'queued'
    order by batch_id desc, seq desc limit 1 for share skip locked;
    if not found then
        perform from batch_rows join jobs on jobs.id = job_id
        where batch_rows.batch_id = batch and known and state = 'queued'
        order by position desc limit 1 for share of jobs skip locked;
    end if;
    if found then
        return;
    end if;

    -- The last few take turns, or each would see the others still running. Not on the batch's row,
    -- which commands lock before its jobs.
    perform pg_advisory_xact_lock(hashtext('copydesk.settle'), hashtext(batch));
    select (
        select json_object_agg(state, coalesce(jobs, 0) order by place)
        from unnest('{queued,running,held,done,failed,cancelled}'::text[]) with ordinality as states (state, place)
        left join (select state, count(*) as jobs from jobs where batch_id = batch group by state) tally using (state)
    ) into counts
    where not exists (select from jobs where batch_id = batch and state in ('queued', 'running'))
      and not exists (select from batch_rows join jobs on jobs.id = job_id
                      where batch_rows.batch_id = batch and known and state in ('queued', 'running'));
    if not found then
        return;
    end if;

    insert into callbacks (type, batch_id, url, data)
    select 'batch.done', id, callback_url, json_build_object(
        'id', id, 'name', name, 'created_at', created_at,
        'known', (select count(*) from batch_rows where batch_id = batch and known), 'counts', counts
    )
    from batches where id = batch and callback_url is not null;
    -- A batch settles again after each approval, which is no news until the last.
    perform tell(
        'batch.done', batch || ' ' || case when counts ->> 'held' = '0' then counts::text else 'held' end, null, batch, '{}'
    );
end $function$;

CREATE FUNCTION announce_job()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    insert into callbacks (type, job_id, batch_id, url, data)
    select 'job.' || new.state, id, batch_id, new.callback_url,
           to_json(json_populate_record(job_records, coalesce(new.shown, '{}')))
    from job_records where id = new.id;
    return null;
end $function$;

CREATE FUNCTION announce_new_batch()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    perform from jobs
    where id in (select job_id from batch_rows where batch_id = new.id and known) and state in ('queued', 'running')
    order by seq for share;
    perform announce_if_settled(new.id);
    return null;
end $function$;

CREATE FUNCTION announce_outages()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
declare
    outage record;
begin
    for outage in select * from jsonb_each_text(new.outages) order by key loop
        insert into outages values (outage.key, '-infinity') on conflict do nothing;
        if (select seen_at from outages where model = outage.key for update) < clock() - interval '5 minutes' then
            perform notify_operator(
                'endpoint.paused', null, null,
                json_build_object('model', outage.key, 'cause', outage.value, 'worker', new.name)
            );
        end if;
        update outages set seen_at = clock() where model = outage.key;
    end loop;
    return null;
end $function$;

CREATE FUNCTION announce_pause()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    perform notify_operator(
        'batch.paused', null, new.id, json_build_object('id', new.id, 'name', new.name, 'cause', new.pause_cause)
    );
    return null;
end $function$;

CREATE FUNCTION announce_problem()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    perform notify_operator(
        'schedule.problem', null, null,
        json_build_object('id', new.id, 'name', new.stated ->> 'name', 'problem', new.problem)
    );
    return null;
end $function$;

CREATE FUNCTION billed_calls(job text)
 RETURNS bigint
 LANGUAGE sql
 STABLE
AS $function$
    select count(*) from calls where job_id = job and is_billed(calls)
$function$;

CREATE FUNCTION bm25(count double precision, length double precision, mean_length double precision)
 RETURNS double precision
 LANGUAGE sql
 IMMUTABLE
AS $function$select count * 2.2::float / (count + 0.3::float + 0.9::float * length / mean_length)$function$;

CREATE FUNCTION budget_with_cap(job jobs)
 RETURNS json
 LANGUAGE sql
 STABLE
AS $function$
    select (
        coalesce((select to_jsonb(budgets) from budgets where id = job.id), jsonb_build_object('id', job.id))
        || jsonb_build_object('calls', call_cap(job), 'used_calls', billed_calls(job.id))
    )::json
$function$;

CREATE FUNCTION call_cap(job jobs)
 RETURNS integer
 LANGUAGE sql
 IMMUTABLE
AS $function$
    select coalesce(job.max_calls, (job.profile ->> 'max_calls')::integer, 200)
$function$;

CREATE FUNCTION change_state()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    if (old.state, new.state) not in (
        ('queued', 'running'), ('queued', 'cancelled'),
        ('running', 'queued'), ('running', 'held'), ('running', 'done'), ('running', 'failed'),
        ('running', 'cancelled'), ('held', 'queued'), ('held', 'cancelled'),
        ('failed', 'queued'), ('cancelled', 'queued')
    ) then
        raise check_violation using message = format('a job cannot go from %s to %s', old.state, new.state);
    end if;

    new.changed_at = clock();
    new.finished_at = case when new.state in ('done', 'failed', 'cancelled') then clock() end;
    new.paused = new.paused and new.finished_at is null;
    new.rescued = new.rescued and new.state = 'queued';
    new.dispatched_at = null;
    new.step = null;
    new.pruned = false;
    if new.state <> 'running' then
        new.token = null;
        new.worker_id = null;
    end if;

    insert into events (job_id, kind, data)
    values (new.id, new.state, jsonb_strip_nulls(jsonb_build_object(
        'worker', (select name from workers where id = coalesce(new.worker_id, old.worker_id)),
        'reason', case when new.crashes > old.crashes then 'worker_lost'
                       when old.state = 'held' and new.state = 'queued' then 'reply'
                       when new.paused and new.state = 'queued' then 'paused'
                       when new.rescued then 'handed_back'
                       when old.finished_at is not null then 'retry'
                       else new.reason end,
        'error', case when new.state = 'failed' or new.reason in ('backoff', 'endpoint', 'node') then new.error end
    )));
    return new;
end $function$;

CREATE FUNCTION charge_budgets()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    update budgets
    set used_tokens = used_tokens + new.charged_tokens - coalesce(old.charged_tokens, 0),
        used_cost = used_cost + coalesce(new.charged_cost, 0) - coalesce(old.charged_cost, 0)
    where id in (new.job_id, new.batch_id);
    return null;
end $function$;

CREATE FUNCTION clock()
 RETURNS timestamp with time zone
 LANGUAGE sql
 STABLE
AS $function$select now()$function$;

CREATE FUNCTION delete_checkpoints()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    if to_regclass('checkpoint_writes') is not null then
        delete from checkpoints where thread_id in (select id from deleted);
        delete from checkpoint_blobs where thread_id in (select id from deleted);
        delete from checkpoint_writes where thread_id in (select id from deleted);
    end if;
    return null;
end $function$;

CREATE FUNCTION delete_emptied_threads()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    delete from threads
    where id in (select thread from deleted) and not kept and not exists (select from jobs where thread = threads.id);
    return null;
end $function$;

CREATE FUNCTION delete_jobs(ids text[])
 RETURNS void
 LANGUAGE sql
AS $function$
    delete from budgets where id in (select id from budgets where id = any(ids) order by id for update);
    with gone as (
        delete from jobs where id in (select id from jobs where id = any(ids) order by seq for update)
        returning id, batch_id, state
    )
    select announce_batches(array_agg(id), array_agg(distinct batch_id)) from gone where state in ('queued', 'running');
    select from callbacks where job_id = any(ids) order by seq for update;
    delete from callbacks where job_id = any(ids) and state <> 'pending';
    update callbacks set orphaned = true where job_id = any(ids);
$function$;

CREATE FUNCTION delete_unused_values(of_thread text)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
begin
    delete from checkpoint_blobs where thread_id = of_thread and (checkpoint_ns, channel, version) in (
        select checkpoint_ns, channel, version from checkpoint_blobs where thread_id = of_thread
        except
        select checkpoint_ns, key, value from checkpoints, jsonb_each_text(checkpoint -> 'channel_versions')
        where thread_id = of_thread
    );
end $function$;

CREATE FUNCTION disconnected_workers()
 RETURNS TABLE(id text, heartbeat_at timestamp with time zone)
 LANGUAGE sql
 STABLE
AS $function$
    select id, heartbeat_at from live_workers
    where case when heartbeat_at < clock() - interval '2 seconds' then exists (
        select from worker_connections
        where worker_id = id and server_started_at = pg_postmaster_start_time()
          and not exists (select from pg_stat_activity where pid = backend)
    ) end
$function$;

CREATE FUNCTION dispatch(stamp interval, most integer)
 RETURNS TABLE(id text, workflow text, queue text)
 LANGUAGE plpgsql
 SET enable_seqscan TO 'off'
 SET enable_sort TO 'off'
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
#variable_conflict use_column
begin
    perform pg_advisory_xact_lock(hashtext('copydesk.dispatch')), set_config('synchronous_commit', 'off', true);
    return query
    with recursive
    free as (
        select id, least(greatest(slots - running, 0), most) as slots
        from takers w, lateral (select count(*) as running from jobs where worker_id = w.id) jobs
    ),
    offered as (select worker_id, queue from offers),
    on_their_way as (
        select queue, count(*) as jobs from jobs
        where dispatched_at > clock() - stamp and queue in (select queue from offered)
        group by queue
    ),
    room as (
        select queue, sum(slots)::bigint - coalesce(min(jobs), 0) as slots
        from offered join free on free.id = worker_id left join on_their_way using (queue)
        group by queue
    ),
    -- Hops along the index from lane to lane, so the cost does not grow with a lane's length.
    lanes as (
        select room.queue, room.slots, found.* from room, lateral (
            select rank, lane from jobs
            where state = 'queued' and reason is null and not paused and queue = room.queue
            order by rank, lane limit 1
        ) found
        where room.slots > 0
        union all
        select lanes.queue, lanes.slots, found.* from lanes, lateral (
            select rank, lane from jobs
            where state = 'queued' and reason is null and not paused and queue = lanes.queue
              and (rank, lane) > (lanes.rank, lanes.lane)
            order by rank, lane limit 1
        ) found
    ),
    lanes_with_turns as materialized (
        select *, (select turn from turns where lane = lanes.lane) as turn from lanes
    ),
    heads as (
        select lanes.*, head.*, row_number() over (partition by rank, lane order by seq) as round
        from lanes_with_turns lanes, lateral (
            select id, seq from jobs
            where state = 'queued' and reason is null and not paused
              and queue = lanes.queue and rank = lanes.rank and lane = lanes.lane
              and (dispatched_at is null or dispatched_at <= clock() - stamp)
            order by seq limit lanes.slots
        ) head
    ),
    placed as (
        select id, lane, slots,
               row_number() over (order by rank, round, turn nulls first, seq) as place,
               row_number() over (partition by queue order by rank, round, turn nulls first, seq) as place_in_queue
        from heads
    ),
    chosen as (
        select id, lane, place from placed where place_in_queue <= slots
        order by place
        limit greatest((select sum(slots) from free) - (select coalesce(sum(jobs), 0) from on_their_way), 0)
    ),
    served as (
        insert into turns (lane, turn)
        select lane, nextval('turn_numbers') from (select lane from chosen group by lane order by max(place)) in_order
        on conflict (lane) do update set turn = excluded.turn
    ),
    locked as materialized (
        select id, state from jobs where id = any(array(select id from chosen)) for no key update skip locked
    ),
    stamped as (
        update jobs set dispatched_at = clock() where id = any(array(select id from locked where state = 'queued'))
        returning id, workflow, queue
    )
    select id, workflow, queue from stamped join chosen using (id) order by place;
end $function$;

CREATE FUNCTION documents_in(collection text, sources text[])
 RETURNS SETOF documents
 LANGUAGE sql
 STABLE
AS $function$
    select * from documents
    where (collection is null or collection_id = (select id from collections where name = collection))
      and (cardinality(sources) = 0 or source = any(sources))
$function$;

CREATE FUNCTION fence(job text, attempt uuid)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
begin
    perform from jobs where id = job and token = attempt for no key update;
    if not found then
        raise no_data_found using message = 'the attempt no longer owns its job';
    end if;
end $function$;

CREATE FUNCTION fence_update(of_thread text, base text, newest text[])
 RETURNS void
 LANGUAGE plpgsql
AS $function$
begin
    perform from threads where id = of_thread for no key update;
    if not found or is_busy(of_thread) or coalesce(newest_checkpoint(of_thread), '') <> all(newest)
       or base is not null and not exists (select from checkpoints where thread_id = of_thread and checkpoint_id = base)
    then
        raise exclusion_violation using message = format('The thread %L is busy.', of_thread);
    end if;
end $function$;

CREATE FUNCTION forget_addresses()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    delete from found_addresses where job_id = new.id and new.pruned and new.series is null;
    update found_addresses set signed = null where job_id = new.id and signed is not null;
    return null;
end $function$;

CREATE FUNCTION give_turns(of_thread text)
 RETURNS void
 LANGUAGE plpgsql
 SET plan_cache_mode TO 'force_custom_plan'
AS $function$
begin
    if not exists (select from jobs where state = 'queued' and reason = 'turn') then
        return;
    end if;
    perform pg_advisory_xact_lock(hashtext('copydesk.turns'));

    -- A job that takes over from a held one passes those that wait behind it.
    with ready as (
        select held.id as held_id, heir.id as heir_id, heir.series from jobs held, lateral (
            select id, series from jobs waiting
            where thread = held.thread and finished_at is null and reason = 'turn' and state = 'queued'
              and takes_over(waiting)
              and not exists (
                  select from jobs
                  where series = waiting.series and id <> held.id
                    and state in ('queued', 'running', 'held') and reason is distinct from 'turn'
              )
            order by seq limit 1 for no key update skip locked
        ) heir
        where held.thread is not null and held.finished_at is null
          and (held.state = 'held' or held.state = 'queued' and held.reason = 'budget' and held.waits_for = held.id)
          and (of_thread is null or held.thread = of_thread)
        for no key update of held skip locked
    ),
    pairs as (select distinct on (series) * from ready),
    ended as (
        update jobs set state = 'cancelled', reason = null, taken_over_by = heir_id from pairs where id = held_id
    )
    update jobs set reason = case when run_after > clock() then 'scheduled' end
    where id in (select heir_id from pairs);

    update jobs set reason = case when run_after > clock() then 'scheduled' end
    where id = any(array(
        select id from jobs next
        where state = 'queued' and reason = 'turn' and seq = any(array(
            select min(seq) from jobs waiting
            where state = 'queued' and reason = 'turn' and (of_thread is null or series = any(array(
                select distinct series from jobs where thread = of_thread and finished_at is null
            )))
            group by series
            having not exists (
                select from jobs
                where series = waiting.series and state in ('queued', 'running', 'held') and reason is distinct from 'turn'
            )
        ))
        -- With `serial_by`, a thread's jobs may be in several series.
        and not exists (
            select from jobs
            where thread = next.thread and finished_at is null and (seq < next.seq or reason is distinct from 'turn')
        )
        for no key update skip locked
    ));
end $function$;

CREATE FUNCTION has_aged_out(row_key uuid)
 RETURNS boolean
 LANGUAGE sql
 STABLE
AS $function$
    select exists (select from known_rows where key = row_key and aged_out)
$function$;

CREATE FUNCTION has_another_worker(workflow text, version integer, but text[])
 RETURNS boolean
 LANGUAGE sql
 STABLE
AS $function$
    select exists (
        select from workers
        where id <> all(but) and (workflows @> jsonb_build_object($1, $2) or queue_name($1, $2) = any(earlier_queues))
          and (id in (select id from takers union select id from live_workers where draining)
               or host not in (select host from live_workers))
    )
$function$;

CREATE FUNCTION heartbeat(worker text, its_lease interval, is_draining boolean, its_usable text[], its_outages jsonb, latest jsonb, steps json, its_backend bigint, counts boolean DEFAULT true)
 RETURNS TABLE(fleet_size bigint, taking boolean, tokens text[], paused_tokens text[], noted text[])
 LANGUAGE plpgsql
 SET enable_seqscan TO 'off'
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
begin
    perform set_config('synchronous_commit', 'off', true);
    update workers
    set heartbeat_at = clock(), lease = its_lease, draining = is_draining, usable = its_usable, outages = its_outages,
        details = case when details || latest = details then details else details || latest end,
        steady_since = case when heartbeat_at > clock() - lease / 2 then steady_since else clock() end
    where id = worker;
    if not found then
        return;
    end if;

    -- A pooler tells its client a number of its own, and its connections say nothing of who is alive.
    if its_backend is distinct from pg_backend_pid() then
        delete from worker_connections where worker_id = worker;
    elsif not exists (select from worker_connections
                      where worker_id = worker and backend = its_backend
                        and server_started_at = pg_postmaster_start_time()) then
        insert into worker_connections values (worker, its_backend, pg_postmaster_start_time())
        on conflict (worker_id) do update set backend = excluded.backend, server_started_at = excluded.server_started_at;
    end if;

    if json_array_length(steps) > 0 then
        with changed as materialized (
            select given.* from json_to_recordset(steps) as given (job text, token uuid, step text), lateral (
                select from jobs where id = given.job and token = given.token for no key update skip locked
            ) locked
        ),
        written as (
            update jobs set step = (select jsonb_object_agg(job, step) from changed) ->> id
            where id = any(array(select job from changed)) returning token
        )
        select array_agg(token) into noted from written;
    end if;

    return query
    select case when counts then (select count(*) from live_workers) end,
           exists (select from takers where id = worker),
           coalesce(array_agg(token::text), '{}'), coalesce(array_agg(token::text) filter (where paused), '{}'),
           coalesce(noted, '{}')
    from jobs where worker_id = worker;
end $function$;

CREATE FUNCTION index_passages()
 RETURNS trigger
 LANGUAGE plpgsql
 SET work_mem TO '64MB'
AS $function$
begin
    insert into postings (term, collection_id, block, entries)
    select lexeme collate "C", collection_id, id >> 11, array_agg(posting(id, cardinality(positions), length))
    from changed, unnest(terms) group by 1, 2, 3
    on conflict (term, collection_id, block) do update set entries = postings.entries || excluded.entries;

    update collections set passages = passages + added, length = length + added_length
    from (select collection_id, count(*) as added, sum(length) as added_length from changed group by 1) as totals
    where id = collection_id;
    return null;
end $function$;

CREATE FUNCTION inherit_addresses()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    insert into found_addresses select new.id, digests, signed from found_addresses where job_id = new.replay_of;
    update jobs set past_replies = (select past_replies || replies from jobs where id = new.replay_of)
    where id = new.id;
    return null;
end $function$;

CREATE FUNCTION is_billed(call calls)
 RETURNS boolean
 LANGUAGE sql
 IMMUTABLE
AS $function$
    select call.kind in ('chat', 'embedding') and (call.outcome = 'ok' or call.input_tokens + call.output_tokens > 0)
$function$;

CREATE FUNCTION is_billed_failure(call calls)
 RETURNS boolean
 LANGUAGE sql
 IMMUTABLE
AS $function$
    select is_billed(call) and coalesce(call.outcome not in ('ok', 'abandoned'), false)
$function$;

CREATE FUNCTION is_busy(of_thread text)
 RETURNS boolean
 LANGUAGE sql
 STABLE
AS $function$
    -- A job that waits behind a held one waits for a person too.
    select exists (
        select from jobs where thread = of_thread and finished_at is null and state <> 'held' and (
            takes_over(jobs)
            or not exists (select from jobs where thread = of_thread and finished_at is null and state = 'held')
        )
    )
$function$;

CREATE FUNCTION is_in_flight(call calls)
 RETURNS boolean
 LANGUAGE sql
 STABLE
AS $function$
    select call.outcome is null and exists (select from jobs where id = call.job_id and token = call.attempt)
$function$;

CREATE FUNCTION is_rejected(job jobs)
 RETURNS boolean
 LANGUAGE sql
 STABLE
AS $function$
    select job.state = 'cancelled' and exists (
        select from events
        where job_id = job.id and kind = 'decision' and data ->> 'action' = 'reject' and (data ->> 'hold')::int = job.hold
    )
$function$;

CREATE FUNCTION is_within(job_or_batch text, scope text[])
 RETURNS boolean
 LANGUAGE sql
 STABLE
AS $function$
    select exists (select from jobs where id = job_or_batch and profile_name = any(scope))
        or exists (select from batches where id = job_or_batch and profiles <@ scope)
$function$;

CREATE FUNCTION item_digest(item store)
 RETURNS text
 LANGUAGE sql
 IMMUTABLE
AS $function$
    select md5(item.value::text || coalesce(array_to_string(item.fields, ' '), '$'))
$function$;

CREATE FUNCTION items_in(namespace text, conditions jsonb)
 RETURNS SETOF store
 LANGUAGE sql
 STABLE
AS $function$
    select * from store
    where (namespace = '' or prefix = namespace or prefix ~>=~ (namespace || '.') and prefix ~<~ (namespace || '/'))
      and (expires_at is null or expires_at > clock())
      and (conditions = '[]' or not exists (
          select from jsonb_array_elements(conditions) each,
                      coalesce(each -> 'value') wanted,
                      coalesce(store.value #> array(select jsonb_array_elements_text(each -> 'path')), 'null') held
          where not case each ->> 'operator'
              when '$eq' then held = wanted
              when '$ne' then held <> wanted
              else jsonb_typeof(held) = jsonb_typeof(wanted) and case each ->> 'operator'
                  when '$gt' then held > wanted
                  when '$gte' then held >= wanted
                  when '$lt' then held < wanted
                  when '$lte' then held <= wanted
              end
          end
      ))
$function$;

CREATE FUNCTION jobs_within(ids text[], bytes bigint)
 RETURNS integer
 LANGUAGE plpgsql
 STABLE
AS $function$
begin
    for place in 1 .. cardinality(ids) loop
        bytes = bytes - (
            select coalesce(octet_length(result::text), 0) + octet_length(input::text) + octet_length(metadata::text)
            from jobs where id = ids[place]
        );
        if bytes <= 0 then
            return place;
        end if;
    end loop;
    return cardinality(ids);
end $function$;

CREATE FUNCTION join_thread()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
declare
    strategy text = coalesce(new.options ->> 'multitask', 'enqueue');
    others text[];
begin
    new.thread = new.options ->> 'thread';
    new.series = coalesce(new.series, 'thread ' || new.thread);
    new.reason = 'turn';
    perform lock_threads();
    perform from threads where id = new.thread for update;
    if strategy = 'reject' and is_busy(new.thread) then
        raise exclusion_violation using message = format('The thread %L is busy.', new.thread);
    elsif strategy in ('interrupt', 'rollback') then
        others = array(
            select id from jobs
            where thread = new.thread and finished_at is null and state <> 'held'
              and (batch_id = new.batch_id) is not true
            order by seq
        );
        if strategy = 'rollback' then
            perform roll_back(id) from unnest(others) id;
        else
            update jobs set state = 'cancelled', reason = null
            where id in (select id from jobs where id = any(others) and finished_at is null order by seq for no key update);
        end if;
    end if;
    insert into threads (id, profile, workflow, version) values (new.thread, new.profile_name, new.workflow, new.version)
    -- Once in a transaction, or each row of a batch would leave the next a version more to walk past.
    on conflict (id) do update set updated_at = clock() where threads.updated_at <> clock();
    return new;
end $function$;

CREATE FUNCTION keep_reply()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    new.past_replies = old.past_replies || old.replies;
    return new;
end $function$;

CREATE FUNCTION keep_rows_known()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    insert into known_rows
    select distinct row_key from deleted where row_key is not null and (state = 'done' or hold > 0) order by 1
    on conflict do nothing;
    return null;
end $function$;

CREATE FUNCTION known_job(key uuid)
 RETURNS TABLE(id text, input json)
 LANGUAGE sql
 STABLE
AS $function$
    select id, input from jobs where row_key = key and (state not in ('failed', 'cancelled') or is_rejected(jobs))
    order by seq desc limit 1
$function$;

CREATE FUNCTION lock_threads()
 RETURNS void
 LANGUAGE sql
AS $function$
    select pg_advisory_xact_lock(hashtext('copydesk.threads'))
$function$;

CREATE FUNCTION nearest_passages(query text, model text, collection text, sources text[], most integer)
 RETURNS TABLE(passage_id bigint, similarity double precision)
 LANGUAGE plpgsql
AS $function$
declare
    dimensions integer := json_array_length(query::json);
    distance text := format('embedding::halfvec(%s) <=> %L', dimensions, query);
    same_model text := format('model = %L and dimensions = %s', model, dimensions);
begin
    if query is null or to_regclass('embeddings') is null then
        return;
    end if;
    -- The index is approximate, and can miss a small part of a large library altogether.
    if cardinality(sources) > 0
        or (select sum(passages) from collections where collection is null or name = collection) <= 5000
    then
        return query execute format(
            'select passage_id, 1 - (%s) from documents_in($1, $2) as documents
             join passages on document_id = documents.id join embeddings on passage_id = passages.id
             where %s order by 2 desc limit $3', distance, same_model) using collection, sources, most;
    else
        perform set_config('hnsw.iterative_scan', 'relaxed_order', true), set_config('hnsw.ef_search', '100', true);
        return query execute format(
            'select passage_id, 1 - (%1$s) from embeddings
             where %2$s and ($1 is null or collection_id = (select id from collections where name = $1))
             order by %1$s limit $2', distance, same_model) using collection, most;
    end if;
end $function$;

CREATE FUNCTION newest_checkpoint(of_thread text)
 RETURNS text
 LANGUAGE plpgsql
 STABLE
AS $function$
begin
    -- A worker makes LangGraph's tables when it first starts.
    if to_regclass('checkpoint_writes') is null then
        return null;
    end if;
    return (select max(checkpoint_id) from checkpoints where thread_id = of_thread);
end $function$;

CREATE FUNCTION note_deletions()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    delete from deletions
    where id in (select id from deletions where at < clock() - interval '1 year' for update skip locked);
    if tg_table_name = 'jobs' then
        insert into deletions (id, profiles) select id, array[profile_name] from deleted on conflict do nothing;
    else
        insert into deletions (id, profiles) select id, profiles from deleted on conflict do nothing;
    end if;
    return null;
end $function$;

CREATE FUNCTION note_pause()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    insert into events (job_id, kind, data) values (new.id, case when new.paused then 'paused' else 'resumed' end, '{}');
    return null;
end $function$;

CREATE FUNCTION note_worker()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    new.last_worker = (select name from workers where id = new.worker_id);
    return new;
end $function$;

CREATE FUNCTION notify_operator(type text, job text, batch text, data json)
 RETURNS void
 LANGUAGE sql
AS $function$
    insert into callbacks (type, job_id, batch_id, data)
    select type, job, batch, data where exists (select from workers where notifies);
    select tell(
        type, case when type = 'budget.reached' then concat_ws(' ', data ->> 'id', data -> 'tokens', data -> 'cost', data -> 'calls')
                   else gen_random_uuid()::text end,
        job, batch, data::jsonb
    )
    where type <> 'endpoint.paused';
$function$;

CREATE FUNCTION old_jobs(cutoff timestamp with time zone, with_posts boolean)
 RETURNS TABLE(id text, seq bigint, profile_name text, kept_for text)
 LANGUAGE sql
 STABLE
AS $function$
    select id, seq, profile_name, case
        -- Editing a post, and tracing its claims, take its article. A draft may have been published on the site since.
        when not with_posts and exists (
            select from posts
            where job_id = old.id and coalesce(post_id::text, post_text_id) is not null and status is distinct from 'trash'
        ) then 'post'
        when id in (select input ->> 'job' from jobs where state in ('queued', 'running', 'held'))
          or exists (select from threads where threads.id = old.thread and updated_at >= cutoff)
          or exists (select from jobs where thread = old.thread and (finished_at < cutoff) is not true)
          -- A conversation's next job reads the earlier ones. These three only take turns.
          or workflow not in ('publish', 'copydesk.edit', 'copydesk.sync') and series in (
              select series from jobs where series is not null and (finished_at < cutoff) is not true
          ) then 'use'
    end
    from jobs old where finished_at < cutoff
$function$;

CREATE FUNCTION pause_batch(batch text, cause text)
 RETURNS void
 LANGUAGE sql
AS $function$
    update batches set pause_cause = coalesce(pause_cause, cause) where id = batch;
    update jobs set paused = true, dispatched_at = null
    where id in (
        select id from jobs where batch_id = batch and state in ('queued', 'running', 'held')
        order by seq for no key update
    );
$function$;

CREATE FUNCTION posting(passage bigint, count integer, length integer)
 RETURNS bigint
 LANGUAGE sql
 IMMUTABLE
AS $function$select (passage << 20) | (least(count, 255) << 12) | least(length, 4095)$function$;

CREATE FUNCTION prune_thread(of_thread text, first_kept text)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
begin
    perform from threads where id = of_thread for no key update;
    -- A DeltaChannel is rebuilt from its whole history, and a waiting job may have named an old checkpoint.
    if exists (select from checkpoints where thread_id = of_thread and metadata ? 'counters_since_delta_snapshot')
       or exists (select from jobs where thread = of_thread and finished_at is null and options ->> 'checkpoint' is not null)
    then
        return;
    end if;
    with gone as (
        delete from checkpoints
        where thread_id = of_thread and checkpoint_id < first_kept and checkpoint_id <> all(array(
            select max(checkpoint_id) from checkpoints
            where thread_id = of_thread and checkpoint_ns not like '%:%' group by checkpoint_ns
        ))
        returning checkpoint_id
    ),
    orphans as (
        update checkpoints set parent_checkpoint_id = null
        where thread_id = of_thread and checkpoint_id >= first_kept
          and parent_checkpoint_id in (select checkpoint_id from gone)
    )
    delete from checkpoint_writes where thread_id = of_thread and checkpoint_id in (select checkpoint_id from gone);
    perform delete_unused_values(of_thread);
    update threads set before = null where id = of_thread and before ->> 'head' < first_kept;
end $function$;

CREATE FUNCTION queue_name(workflow text, version integer)
 RETURNS text
 LANGUAGE sql
 IMMUTABLE
AS $function$ select 'copydesk.' || workflow || '.v' || version::text $function$;

CREATE FUNCTION require_claim(schedule text, claim uuid)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
begin
    perform from schedules where id = schedule and token = claim for update;
    if not found then
        raise no_data_found;
    end if;
end $function$;

CREATE FUNCTION reserve_call(call calls)
 RETURNS text
 LANGUAGE plpgsql
AS $function$
declare
    budget budgets;
    previous calls;
    answer text = 'ok';
begin
    perform from budgets where id in (call.job_id, call.batch_id) order by id for update;
    if call.kind = 'chat' and call.batch_id is not null then
        select * into previous from calls
        where job_id = call.job_id and role = call.role and is_billed(calls) order by at desc limit 1;
        -- Before the fence, since a batch is locked before its jobs.
        if is_billed_failure(previous) then
            call.failed_before = previous.attempt;
            answer = admit_after_failure(previous);
        end if;
    end if;
    perform fence(call.job_id, call.attempt);
    if exists (select from calls where id = call.id) then
        return 'ok';
    elsif answer <> 'ok' then
        return answer;
    end if;
    if call.kind in ('chat', 'embedding')
       and billed_calls(call.job_id) >= (select call_cap(jobs) from jobs where id = call.job_id) then
        return case when exists (select from calls where job_id = call.job_id and is_in_flight(calls))
                    then 'wait' else 'spent' end;
    end if;
    for budget in select * from budgets where id in (call.job_id, call.batch_id) loop
        -- A search or a picture that is free, or has no price, passes a budget in money.
        if budget.currency is not null and budget.currency is distinct from call.currency
           and (call.kind in ('chat', 'embedding') or call.currency is not null) then
            return 'unpriced';
        elsif budget.used_tokens + call.charged_tokens > budget.tokens
           or budget.used_cost + call.charged_cost > budget.cost then
            if exists (select from calls join jobs on jobs.id = job_id and token = attempt
                       where outcome is null and budget.id in (job_id, calls.batch_id)) then
                return 'wait';
            end if;
            update budgets
            set spent = true,
                needs_tokens = case when used_tokens + call.charged_tokens > tokens then used_tokens + call.charged_tokens end,
                needs_cost = case when used_cost + call.charged_cost > cost then used_cost + call.charged_cost end
            where id = budget.id;
            return 'spent';
        end if;
    end loop;
    insert into calls select call.*;
    return 'ok';
end $function$;

CREATE FUNCTION roll_back(job text)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
declare
    touched threads;
begin
    select * into touched from threads where id = (select thread from jobs where id = job) for update;
    -- The job goes first: its lock waits for a save that is under way, and no later one passes the fence.
    perform delete_jobs(array[job]);
    if touched.last_job = job and touched.before is not null and exists (select from threads where id = touched.id) then
        delete from checkpoints where thread_id = touched.id and checkpoint_id > touched.before ->> 'newest';
        delete from checkpoint_writes where thread_id = touched.id and checkpoint_id >= touched.before ->> 'head';
        insert into checkpoint_writes
        select * from json_populate_recordset(null::checkpoint_writes, touched.before -> 'writes');
        perform delete_unused_values(touched.id);
        update threads
        set (workflow, version, state, state_is_current, last_job, before) = (
            select workflow, version, state, state_is_current, last_job, null::json
            from json_populate_record(null::threads, touched.before)
        )
        where id = touched.id;
    end if;
end $function$;

CREATE FUNCTION schedule_profiles(schedule schedules)
 RETURNS text[]
 LANGUAGE sql
 IMMUTABLE
AS $function$
    select schedule.profile || array(
        select distinct job ->> 'profile' from json_array_elements(schedule.rows -> 'jobs') job where job ->> 'profile' <> ''
    )
$function$;

CREATE FUNCTION search_library(collection text, sources text[], queries jsonb, model text, known_edition text, known_passages bigint[])
 RETURNS TABLE(id bigint, found_by integer[], scores double precision[], edition text, text text, heading text, "position" integer, source text, title text, private boolean, date text, publisher text, address text)
 LANGUAGE plpgsql
 STABLE
 SET plan_cache_mode TO 'force_generic_plan'
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
 SET jit TO 'off'
AS $function$
#variable_conflict use_column
declare
    scope integer[];
    total float;
    mean_length float;
    this_edition text;
    named bigint[];  -- The passages to keep to, if any.
begin
    -- Whoever changes a document writes its collection's row.
    select array_agg(id), sum(passages), sum(length)::float / nullif(sum(passages), 0),
           string_agg(id || ':' || xmin, ' ' order by id)
    into scope, total, mean_length, this_edition
    from collections where collection is null or name = collection;
    if cardinality(sources) > 0 then
        named = array(
            select unnest(array(select id from passages where document_id = documents.id))
            from documents where source = any(sources) and collection_id = any(scope)
        );
    end if;

    return query
    with hits as (
        select query.place, best.*
        from jsonb_to_recordset(queries) as query (
            place integer, known boolean, terms text, stems text[], stemmed text[], vector text, most integer
        ),
        -- BM25 in two steps, so that common words cost little: the query's rarer terms pick some hundreds of passages
        -- from the index, and all of its terms then score those. A vector brings in the passages nearest in meaning.
        lateral (
            with own as materialized (select tsvector_to_array(to_tsvector('every_word', query.terms)) as terms),
            sizes as materialized (
                select term, sum(size) as found from postings
                where term = any((select terms from own) || query.stems) and collection_id = any(scope)
                group by term
            ),
            counted as materialized (
                select term, word, found, max(found) filter (where term = word) over (partition by word) as word_found
                from (
                    -- `word` is the query's own term, for which a stem of another language may stand in.
                    select term, term as word, coalesce((select found from sizes where sizes.term = asked.term), 0) as found
                    from (select unnest(terms) collate "C" as term from own) as asked
                    union all
                    select term, coalesce((tsvector_to_array(to_tsvector('every_word', query.stemmed[place])))[1], term), found
                    from (select *, unnest(array_positions(query.stems, term)) as place from sizes) as given
                ) as asked
            ),
            weights as materialized (
                -- A stem is no rarer than its word, though few documents may have its language.
                select term, word, found, ln(1 + (total - common + 0.5) / (common + 0.5)) as rarity
                from (select *, greatest(found, word_found) as common from counted) as counted
                where found > 0 or word <> all(array(select word from counted where found > 0))
            ),
            picking as materialized (
                -- Words such as "the" and "how" count toward a score, but make no match unless the query has no others.
                select weights.*, sum(found) over (order by found, term) - found as rarer
                from tsvector_to_array(to_tsvector('english', query.terms)) as telling, weights
                where word = any(telling) or cardinality(telling) = 0
            ),
            likely as (
                select entry >> 20 as id
                from picking, lateral (
                    select unnest(entries) as entry from postings
                    where postings.term = picking.term and collection_id = any(scope)
                      and (named is null or block in (select unnest(named) >> 11))
                ) as listed
                -- Reading more entries than this seldom changes what is picked.
                where (named is not null or rarer < 25000) and (named is null or entry >> 20 in (select unnest(named)))
                group by 1
                order by sum(rarity * bm25((entry >> 12) & 255, entry & 4095, mean_length)) desc, 1
                limit 200 + query.most
            ),
            nearest as materialized (
                -- Models differ in what similarity they give to unrelated text, so it is scaled from the last found to
                -- the first.
                select passage_id as id, (similarity - min(similarity) over () + 1e-6)
                                         / (max(similarity) over () - min(similarity) over () + 1e-6) as closeness
                from nearest_passages(query.vector, model, collection, sources, 50 + query.most)
                where query.vector is not null
            ),
            by_word as (
                select id, max(rarity * bm25(cardinality((kept).positions), length, mean_length)) as score
                from (
                    -- Marking the query's terms and keeping the marked is much quicker than unpacking them all.
                    select id, length, unnest(ts_filter(setweight(terms, 'A', array(select term from weights)), '{a}')) as kept
                    from passages where id = any(array(select id from likely union all select id from nearest))
                ) as counts
                join weights on term = (kept).lexeme
                group by id, word
            ),
            whole as (
                select sum(rarity) as score from (select max(rarity) as rarity from weights group by word) as by_word
            )
            -- As a share of what the whole query could score, a few stray words in common count for little beside meaning.
            -- It is rounded so that equals stay equal, in whatever order their terms were added up.
            select id, round((coalesce(sum(score) / (select score from whole), 0) + coalesce(max(closeness), 0) / 2) * 1e12)
                       / 1e12 as score
            from (select id, score, null as closeness from by_word union all select id, null, closeness from nearest) as parts
            group by id
            order by 2 desc, id limit query.most
        ) as best
        where not (query.known and this_edition is not distinct from known_edition)
        union all
        select null, unnest(known_passages), null where this_edition = known_edition
    )
    select found.*, this_edition, stored.*
    from (
        select id, array_remove(array_agg(place), null), array_remove(array_agg(score), null) from hits group by id
    ) as found,
    lateral (
        select text, heading, position, document.*
        from passages, lateral (
            select source, title, private, date, publisher, address from documents where id = document_id offset 0
        ) as document
        where id = found.id offset 0
    ) as stored;
end $function$;

CREATE FUNCTION share_trip(parts jsonb, writes jsonb, blobs bytea[])
 RETURNS TABLE(taken integer, claim json, booked boolean)
 LANGUAGE plpgsql
 SET lock_timeout TO '200ms'
 SET plan_cache_mode TO 'force_generic_plan'
 SET enable_seqscan TO 'off'
 SET jit TO 'off'
AS $function$
declare
    has_claims boolean = parts @? '$[*].worker';
    owned integer[];
    owned_jobs text[];
    free integer[];
    free_jobs text[];
    booked_ahead integer[];
begin
    select array_agg(part), array_agg(job) into owned, owned_jobs
    from jsonb_to_recordset(parts) as asked (part integer, job text, token uuid, worker text),
         lateral (select token from jobs where id = job and worker is null offset 0 for no key update skip locked) locked
    where locked.token = asked.token;

    -- A statement of its own, so that it sees every call that was booked before the lock.
    if writes ?| '{reserve_call,settle_call,unbook_call}' then
        select array_agg(part) into owned
        from jsonb_to_recordset(parts) as asked (part integer, job text, pays boolean, books integer)
        where part = any(owned) and (not pays or (
            select not exists (select from budgets where id in (job, batch_id)) and (books = 0 or (
                -- `books` counts the job's calls in all of the parts.
                select count(*) + books <= call_cap(jobs) and count(*) filter (where is_billed_failure(calls)) = 0
                from calls where job_id = job and kind in ('chat', 'embedding')
            ))
            from jobs where id = job
        ));
    end if;

    if has_claims then
        select array_agg(part), array_agg(job) into free, free_jobs
        from jsonb_to_recordset(parts) as asked (part integer, job text, worker text, max_crashes integer),
             lateral (
                 select state, reason, paused, crashes, queue from jobs
                 where id = job and worker is not null offset 0 for no key update skip locked
             ) locked
        where state = 'queued' and reason is null and not paused and crashes <= max_crashes
          and exists (select from offers where worker_id = worker and offers.queue = locked.queue);
        update jobs
        set state = 'running', token = asked.token, worker_id = worker, attempts = attempts + 1,
            run_after = null, waits_for = null, started_at = coalesce(started_at, clock())
        from jsonb_to_recordset(parts) as asked (part integer, job text, token uuid, worker text)
        where id = any(free_jobs) and id = job and part = any(free);
    end if;

    if writes ? 'unbook_call' then
        delete from calls where id = any(array(
            select id from jsonb_to_recordset(writes -> 'unbook_call') as each (part integer, id uuid)
            where part = any(owned)
        ));
    end if;
    if writes ? 'reserve_call' then
        insert into calls (id, job_id, batch_id, attempt, kind, role, model, task_id, step, input_tokens, estimated,
                           cost, currency, charged_tokens, charged_cost)
        select id, job, batch, token, kind, role, model, task, step, input_tokens, estimated,
               cost, currency, charged_tokens, charged_cost
        from jsonb_to_recordset(writes -> 'reserve_call') as each (
            part integer, id uuid, job text, batch text, token uuid, kind text, role text, model text, task text,
            step text, input_tokens bigint, estimated boolean, cost numeric, currency text, charged_tokens bigint,
            charged_cost numeric
        )
        where part = any(owned);
    end if;
    if writes ? 'settle_call' then
        update calls
        set outcome = each.outcome, input_tokens = each.input_tokens, output_tokens = each.output_tokens,
            estimated = each.estimated, cost = each.cost, charged_tokens = each.charged_tokens,
            charged_cost = each.charged_cost, task_id = coalesce(task_id, task)
        from jsonb_to_recordset(writes -> 'settle_call') as each (
            part integer, id uuid, outcome text, input_tokens bigint, output_tokens bigint, estimated boolean,
            cost numeric, charged_tokens bigint, charged_cost numeric, task text
        )
        where calls.id = each.id and part = any(owned)
          and calls.id = any(array(select (jsonb_array_elements(writes -> 'settle_call') ->> 'id')::uuid));
    end if;
    -- The call that the next step is expected to begin with. The part is taken whether or not this is booked.
    if writes ? 'advance' then
        with expected as (
            select each.*, ours.* from jsonb_to_recordset(writes -> 'advance') as each (
                part integer, id uuid, job text, token uuid, kind text, role text, model text, step text,
                input_tokens bigint, cost numeric, currency text, charged_tokens bigint, charged_cost numeric
            ), lateral (
                select batch_id, call_cap(jobs) as cap from jobs
                where id = job and token = each.token and not paused and crashes = 0
                  -- A claim cannot know where a job that has run before goes on.
                  and (part = any(owned) or part = any(free) and started_at = clock() and replay_of is null and thread is null)
                offset 0
            ) ours
            where not exists (select from budgets where id in (job, batch_id)) and (
                select count(*) < cap and count(*) filter (where is_billed_failure(calls)) = 0
                from calls where job_id = job and kind in ('chat', 'embedding')
            )
        ),
        inserted as (
            insert into calls (id, job_id, batch_id, attempt, kind, role, model, step, input_tokens,
                               cost, currency, charged_tokens, charged_cost)
            select id, job, batch_id, token, kind, role, model, step, input_tokens,
                   cost, currency, charged_tokens, charged_cost
            from expected
        )
        select array_agg(part) into booked_ahead from expected;
    end if;

    if writes ? 'put_blob' then
        insert into checkpoint_blobs (thread_id, checkpoint_ns, channel, version, type, blob)
        select thread, namespace, channel, version, type, blobs[blob]
        from jsonb_to_recordset(writes -> 'put_blob') as each (
            part integer, thread text, namespace text, channel text, version text, type text, blob integer
        )
        where part = any(owned)
        on conflict do nothing;
    end if;
    if writes ? 'put_checkpoint' then
        insert into checkpoints (thread_id, checkpoint_ns, checkpoint_id, parent_checkpoint_id, checkpoint, metadata)
        select thread, namespace, id, parent, checkpoint::jsonb, metadata::jsonb
        from jsonb_to_recordset(writes -> 'put_checkpoint') as each (
            part integer, thread text, namespace text, id text, parent text, checkpoint text, metadata text
        )
        where part = any(owned)
        on conflict (thread_id, checkpoint_ns, checkpoint_id)
        do update set checkpoint = excluded.checkpoint, metadata = excluded.metadata;
    end if;
    if writes ? 'put_write' then
        insert into checkpoint_writes (thread_id, checkpoint_ns, checkpoint_id, task_id, task_path, idx, channel, type, blob)
        select thread, namespace, checkpoint, task, path, index, channel, type, blobs[blob]
        from jsonb_to_recordset(writes -> 'put_write') as each (
            part integer, thread text, namespace text, checkpoint text, task text, path text, index integer,
            channel text, type text, blob integer
        )
        where part = any(owned)
        on conflict do nothing;
    end if;

    if writes ? 'record_tool_call' then
        insert into events (job_id, kind, data, task_id)
        select job, 'tool', data::jsonb, call
        from jsonb_to_recordset(writes -> 'record_tool_call') as each (part integer, job text, data text, call text)
        where part = any(owned)
        on conflict do nothing;
    end if;
    if writes ? 'record_step' then
        insert into events (job_id, kind, data, task_id)
        select job, 'step', data::jsonb, task
        from jsonb_to_recordset(writes -> 'record_step') as each (part integer, job text, data text, task text)
        where part = any(owned)
        on conflict do nothing;
    end if;
    if writes ? 'put_marks' then
        insert into marks
        select job, key, value
        from jsonb_to_recordset(writes -> 'put_marks') as each (part integer, job text, marks text),
             json_each(each.marks::json)
        where part = any(owned)
        on conflict (job_id, key) do update set value = excluded.value;
    end if;

    -- After the claims, since a job that ends may count on another of its batch staying queued until the commit.
    if writes ? 'finish' then
        update jobs set state = 'done', result = each.result::json, result_kind = kind, error = null
        from jsonb_to_recordset(writes -> 'finish') as each (part integer, job text, result text, kind text)
        where id = any(owned_jobs) and id = job and part = any(owned);
    end if;

    return query select part, null::json, (part = any(booked_ahead)) is true from unnest(owned) part;
    if not has_claims then
        return;
    end if;
    -- As `claim` answers: for a job that is now ours, and for one that only its crashes kept from us.
    return query
    select part, to_json(claims), (part = any(booked_ahead)) is true
    from jsonb_to_recordset(parts) as asked (part integer, job text, token uuid, worker text, max_crashes integer),
         lateral (
             select from jobs
             where id = job and (
                 token = asked.token or state = 'queued' and reason is null and not paused and crashes > max_crashes
             )
             offset 0
         ) ours,
         lateral (select * from claims where id = job offset 0) claims
    where worker is not null;
end $function$;

CREATE FUNCTION sign_event()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    new.data = jsonb_build_object('by', signer()) || new.data;
    return new;
end $function$;

CREATE FUNCTION signer()
 RETURNS text
 LANGUAGE sql
 STABLE
AS $function$
    select nullif(current_setting('copydesk.by', true), '')
$function$;

CREATE FUNCTION subjects_before(of_site text, job text)
 RETURNS SETOF site_subjects
 LANGUAGE sql
 STABLE
AS $function$
    select site_subjects.* from site_subjects left join jobs on jobs.id = job_id
    where site = of_site and (
        post_id is not null
        or state not in ('failed', 'cancelled') and (
            job is null or seq < (select seq from jobs where id = job)
            or (select retries > 0 from jobs where id = job)
               and jobs.id <> job and started_at is not null and reason is distinct from 'duplicate'
        )
    )
$function$;

CREATE FUNCTION successor(job jobs)
 RETURNS text
 LANGUAGE sql
 STABLE
AS $function$
    select id from jobs other
    where row_key = job.row_key and batch_id <> job.batch_id
      and (state not in ('failed', 'cancelled') or is_rejected(other))
      and (created_at >= job.finished_at or exists (
          select from events where job_id = other.id and data ->> 'reason' = 'retry' and at >= job.finished_at
      ))
    order by seq desc limit 1
$function$;

CREATE FUNCTION takes_over(job jobs)
 RETURNS boolean
 LANGUAGE sql
 IMMUTABLE
AS $function$
    select coalesce(job.options ->> 'take_over' = 'true', false)
$function$;

CREATE FUNCTION tasks_due()
 RETURNS TABLE(disconnected text[], lost boolean, waits boolean, turns boolean, declined boolean, ready boolean, callbacks boolean, schedules boolean)
 LANGUAGE plpgsql
 STABLE
 SET enable_seqscan TO 'off'
 SET enable_sort TO 'off'
 SET jit TO 'off'
AS $function$
begin
    return query
    with recursive
    -- These two hop along an index, so the cost grows with neither a worker's jobs nor a receiver's backlog.
    owners as (
        (select worker_id as id from jobs where worker_id is not null order by 1 limit 1)
        union all
        select (select worker_id from jobs where worker_id > owners.id order by 1 limit 1) from owners where id is not null
    ),
    receivers as (
        select min(receiver) as name from callbacks where state = 'pending'
        union all
        select (select min(receiver) from callbacks where state = 'pending' and receiver > name)
        from receivers where name is not null
    )
    select array(select id from disconnected_workers()),
           exists (select from owners where id is not null and id not in (select id from live_workers)),
           coalesce(clock() >= (select run_after from jobs
                                where state = 'queued' and reason not in ('endpoint', 'budget', 'turn')
                                order by run_after limit 1), false)
               or (select true from jobs where state = 'queued' and reason = 'endpoint' order by queue limit 1) is true,
           (select true from jobs where state = 'queued' and reason = 'turn' order by series limit 1) is true,
           (select true from jobs where state = 'queued' and reason = 'node' order by seq limit 1) is true,
           (select true from jobs where state = 'queued' and reason is null and not paused order by queue limit 1) is true,
           exists (select from receivers where clock() >= (
               select min(next_attempt_at) from callbacks where state = 'pending' and receiver = name
           )),
           exists (select from schedules where next_at <= clock() and not paused and coalesce(retry_at <= clock(), true))
               or exists (
                   select from schedules
                   where stage is not null and not paused and coalesce(retry_at <= clock(), true)
                     and not exists (select from jobs where batch_id = last_batch and state in ('queued', 'running'))
               );
end $function$;

CREATE FUNCTION tell(event text, subject text, job text, batch text, data jsonb)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
begin
    insert into news (channel, event, subject, job_id, batch_id, data)
    select name, event, subject, job, batch, data from channels
    where event = any(events) and (
        profiles = '{}' or job is null and batch is null
        or exists (select from jobs where id = job and profile_name = any(profiles))
        or job is null and exists (select from jobs where batch_id = batch and profile_name = any(profiles))
    )
    order by name
    on conflict do nothing;
end $function$;

CREATE FUNCTION tell_of_call()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    perform tell_refusal(new.kind, new.model, new.outcome = 'no_credit');
    return null;
end $function$;

CREATE FUNCTION tell_of_forgotten_worker()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    perform tell_of_loss(old);
    return null;
end $function$;

CREATE FUNCTION tell_of_job()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    if new.state = 'held' then
        perform tell('job.held', new.id || ' ' || new.hold, new.id, new.batch_id, jsonb_build_object('hold', new.hold));
    else
        perform tell_refusal('site', coalesce(new.input ->> 'site', new.profile ->> 'site'), false);
    end if;
    return null;
end $function$;

CREATE FUNCTION tell_of_loss(worker workers)
 RETURNS void
 LANGUAGE sql
AS $function$
    select tell('worker.lost', worker.id, null, null, jsonb_build_object('name', worker.name))
$function$;

CREATE FUNCTION tell_of_outages()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    perform case when code in ('model_auth', 'model_no_credit') then tell_refusal('model', key, code = 'model_no_credit')
                 else tell('endpoint.paused', key || ' ' || clock()::date, null, null,
                           jsonb_build_object('name', key, 'cause', value)) end
    from jsonb_each_text(new.outages), jsonb_extract_path_text(new.details, 'outage_codes', key) as code
    order by key;
    return null;
end $function$;

CREATE FUNCTION tell_refusal(service text, name text, no_credit boolean)
 RETURNS void
 LANGUAGE sql
AS $function$
    select tell(
        'key.refused', concat_ws(' ', service, name, no_credit, clock()::date), null, null,
        jsonb_build_object('service', service, 'name', name, 'no_credit', no_credit)
    )
$function$;

CREATE FUNCTION unindex_item()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
begin
    new.terms = null;
    new.embedded_by = null;
    delete from store_meanings where prefix = old.prefix and key = old.key;
    return new;
end $function$;

CREATE FUNCTION unindex_passages()
 RETURNS trigger
 LANGUAGE plpgsql
 SET work_mem TO '64MB'
AS $function$
begin
    -- Every row conflicts. Unlike an update with a join, this cannot be planned as a scan of the table.
    insert into postings (term, collection_id, block, entries)
    select lexeme collate "C", collection_id, id >> 11, array_agg(posting(id, cardinality(positions), length))
    from changed, unnest(terms) group by 1, 2, 3
    on conflict (term, collection_id, block) do update
    set entries = array(select unnest(postings.entries) except select unnest(excluded.entries));
    delete from postings where size = 0;

    update collections set passages = passages - gone, length = length - gone_length
    from (select collection_id, count(*) as gone, sum(length) as gone_length from changed group by 1) as totals
    where id = collection_id;
    return null;
end $function$;

CREATE FUNCTION usage_of(calls[])
 RETURNS json
 LANGUAGE sql
 IMMUTABLE
AS $function$
    select json_build_object(
        'calls', count(*) filter (where kind in ('chat', 'embedding')),
        'failed_calls', count(*) filter (where kind in ('chat', 'embedding') and outcome <> 'ok'),
        'searches', count(*) filter (where kind = 'search'),
        'failed_searches', count(*) filter (where kind = 'search' and outcome <> 'ok'),
        'images', count(*) filter (where kind = 'image'),
        'failed_images', count(*) filter (where kind = 'image' and outcome <> 'ok'),
        'input_tokens', coalesce(sum(input_tokens), 0),
        'output_tokens', coalesce(sum(output_tokens), 0),
        'estimated', coalesce(bool_or(estimated), false),
        'cost', case when bool_and(cost is not null or input_tokens = 0) and count(distinct currency) <= 1
                     then sum(cost) end,
        'currency', case when bool_and(cost is not null or input_tokens = 0) and count(distinct currency) = 1
                         then min(currency) end
    ) from unnest($1)
$function$;

CREATE PROCEDURE make_trip(IN parts jsonb, IN writes jsonb, IN blobs bytea[], OUT answers json, OUT now timestamp with time zone)
 LANGUAGE plpgsql
AS $procedure$
begin
    select coalesce(json_agg(answer), '[]'), clock() into answers, now from share_trip(parts, writes, blobs) answer;
    commit;
end $procedure$;

CREATE SEQUENCE turn_numbers;

CREATE TEXT SEARCH DICTIONARY every_stem (TEMPLATE = snowball, language = 'english');

CREATE TEXT SEARCH CONFIGURATION every_word (PARSER = "default");
ALTER TEXT SEARCH CONFIGURATION every_word ADD MAPPING
    FOR asciiword, word, hword_part, hword_asciipart, asciihword, hword
    WITH every_stem;
ALTER TEXT SEARCH CONFIGURATION every_word ADD MAPPING
    FOR numword, email, url, host, sfloat, version, hword_numpart, numhword, url_path, file, float, int, uint
    WITH simple;
