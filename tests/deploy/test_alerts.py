import re

import pytest
import yaml

from copydesk.web.api.metrics import Metrics
from copydesk_core.ledger import Database


@pytest.mark.system
def test_promtool_accepts_the_rules_and_refuses_a_broken_one(deploy, tool, spoil):
    check = "promtool", "check", "config", deploy / "prometheus/prometheus.yaml"
    assert "1 rule files found" in tool(*check)
    spoil(deploy / "prometheus/alerts.yaml", "copydesk_slots == 0", "copydesk_slots = 0")
    assert "CopydeskNoWorker" in tool(*check, fails=True)


@pytest.mark.system
def test_alerts_fire_when_they_should(deploy, tool, spoil):
    check = "promtool", "test", "rules", deploy / "prometheus/alerts.test.yaml"
    tool(*check)
    spoil(deploy / "prometheus/alerts.yaml", "lost|aside", "lost|draining")
    assert "CopydeskWorkerOut" in tool(*check, fails=True)


def test_every_alert_is_seen_to_fire(deploy):
    (group,) = yaml.safe_load((deploy / "prometheus/alerts.yaml").read_text())["groups"]
    tests = yaml.safe_load((deploy / "prometheus/alerts.test.yaml").read_text())["tests"]
    fired = {each["alertname"] for test in tests for each in test["alert_rule_test"] if each.get("exp_alerts")}
    assert fired == {rule["alert"] for rule in group["rules"] if "alert" in rule}


def test_the_rules_read_only_metrics_that_are_served(deploy, database_url):
    database = Database(database_url)
    try:
        served = set(re.findall(r"# TYPE (\w+)", Metrics(database).text().decode()))
    finally:
        database.close()
    assert set() < set(re.findall(r"copydesk_\w+", (deploy / "prometheus/alerts.yaml").read_text())) <= served
