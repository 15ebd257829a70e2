"""Reading a list's filters from its address. A wrong one is left out, and told of beside its box."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar, get_origin

from fastapi import Depends, Request
from pydantic import BaseModel, ValidationError, ValidationInfo, field_validator
from pydantic_core import PydanticCustomError
from starlette.datastructures import QueryParams

from ipsomun.messages.validation import broken_rule
from ipsomun.messages.wording import Message
from ipsomun.web.forms import Count

Model = TypeVar("Model", bound=BaseModel)


class WrongFilter(NamedTuple):
    typed: str
    rule: Message


class VisitorLimits(BaseModel):
    min_visitors: Count = None
    max_visitors: Count = None

    @field_validator("max_visitors")
    @classmethod
    def _not_below_the_least(cls, most: int | None, given: ValidationInfo) -> int | None:
        if most is not None and most < (least := given.data.get("min_visitors") or 0):
            raise PydanticCustomError("crossed", "", {"least": least})
        return most


def forgiving(model: type[BaseModel]) -> Any:
    """For a page's argument, in place of `Query()`. A download keeps `Query()`, which refuses."""

    def read(request: Request) -> BaseModel:
        filters, request.state.wrong_filters = read_filters(model, request.query_params)
        return filters

    return Depends(read)


def read_filters(model: type[Model], query: Mapping[str, str]) -> tuple[Model, dict[str, WrongFilter]]:
    boxes = QueryParams(query)
    given = {
        name: boxes.getlist(name) if get_origin(field.annotation) is list else boxes[name]
        for name, field in model.model_fields.items()
        if name in boxes
    }
    try:
        return model(**given), {}
    except ValidationError as error:
        rules = {str(problem["loc"][0]): broken_rule(problem) for problem in error.errors()}
    right = {name: value for name, value in given.items() if name not in rules}
    return model(**right), {name: WrongFilter(boxes[name], rule) for name, rule in rules.items()}
