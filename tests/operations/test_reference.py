from pathlib import Path

from ipsomun.reference import column_doc, reference_page
from ipsomun.settings import setting_fields
from ipsomun.warehouse.schema import VIEWS, load_declarations


def test_the_reference_page_is_current():
    page = Path(__file__).parents[2] / "docs" / "reference.md"
    assert page.read_text(encoding="utf-8") == reference_page(), "run `make dictionary`"


def test_every_setting_and_view_column_is_described():
    load_declarations()
    columns = [(view, column) for view in VIEWS.values() for column in view.query.selected_columns]
    assert [f"{view.name}.{column.name}" for view, column in columns if not column_doc(view, column)] == []
    assert [key for key, field in setting_fields().items() if not field.description] == []
