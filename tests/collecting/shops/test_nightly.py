import pytest

from ipsomun.demo.site.server import Response
from ipsomun.products.watch_list import add_product
from ipsomun.scheduling.server import running_airflow


@pytest.mark.trial
def test_on_a_real_scheduler_a_blocked_shop_shows_and_the_others_reviews_are_passed_on(shopping):
    shopping.site.add_fault("next-api", Response("", 403))
    with running_airflow(shopping.workspace) as airflow:
        assert airflow.wait_for(airflow.trigger("reviews_nightly")) == "success"
        add_product(shopping.workspace, "선크림", shop_urls=[shopping.coupang.url, shopping.smartstore.url])
        run = airflow.trigger("reviews_nightly")
        assert airflow.wait_for(run) == "failed"
        states = {(task["task_id"], task["rendered_map_index"]): task["state"] for task in airflow.tasks(run)}
        events = airflow.get("/assets/events")["asset_events"]
    assert [task for task, state in states.items() if state != "success"] == [("check_shop", "coupang")]
    assert len(events) == 1
    assert shopping.has_all_of(shopping.smartstore)
