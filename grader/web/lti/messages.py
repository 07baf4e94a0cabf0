"""The claims that platforms send, as far as the judge reads them."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AliasChoices, AliasPath, BaseModel, Field, model_validator

from grader.text import printable
from grader.web.auth.accounts import MAX_NAME
from grader.web.storage.tables import Role

CORE = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP = "https://purl.imsglobal.org/spec/lti-dl/claim/"
AGS = "https://purl.imsglobal.org/spec/lti-ags/"
NRPS = "https://purl.imsglobal.org/spec/lti-nrps/"
_GRADES = f"{AGS}claim/endpoint"
_CHOICE = f"{DEEP}deep_linking_settings"

Id = Annotated[str, Field(pattern=r"^[^\x00-\x1f]{1,255}$")]
Url = Annotated[str, Field(pattern=r"^[^\x00-\x1f]*$", max_length=2000)]
Label = Annotated[str, AfterValidator(lambda text: printable(text).strip()[:MAX_NAME])]


def _at(*path: str, **options: Any) -> Any:
    return Field(validation_alias=AliasPath(*path), **options)


def _without_blanks(value: Any, depth: int = 2) -> Any:
    """For what it lacks, a platform sends null, or the name of a variable of its own."""
    if not isinstance(value, dict) or not depth:
        return value
    return {
        key: _without_blanks(each, depth - 1)
        for key, each in value.items()
        if each is not None and not (isinstance(each, str) and each.startswith("$Person."))
    }


class Person(BaseModel, coerce_numbers_to_str=True):
    """Who launched, or a member on a roster."""

    subject: Id = Field(validation_alias=AliasChoices("sub", "user_id"))
    roles: list[str] = Field([], validation_alias=AliasChoices(f"{CORE}roles", "roles"))
    student_id: Label = Field(
        "",
        validation_alias=AliasChoices(
            AliasPath(f"{CORE}lis", "person_sourcedid"), "lis_person_sourcedid"
        ),
    )
    name: Label = ""
    given_name: Label = ""
    family_name: Label = ""
    email: Label = ""
    status: str = "Active"

    @model_validator(mode="before")
    @classmethod
    def _read(cls, claims: Any) -> Any:
        return _without_blanks(claims)

    @property
    def full_name(self) -> str:
        return self.name or f"{self.given_name} {self.family_name}".strip()[:MAX_NAME]

    @property
    def role(self) -> Role | None:
        """In the course. A role in the institution says nothing about that."""
        prefix = r"^(http://purl\.imsglobal\.org/vocab/lis/v2/membership[#/]|urn:lti:role:ims/lis/)"
        names = {re.sub(prefix, "", each.strip()).replace("/", "#") for each in self.roles}
        # An assistant is sent as an instructor too.
        if any(re.match("(Instructor#)?TeachingAssistant|Instructor#Grader", n) for n in names):
            return Role.ASSISTANT
        main = {name.partition("#")[0] for name in names}
        return Role.OWNER if "Instructor" in main else Role.STUDENT if "Learner" in main else None


class Launch(Person):
    kind: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = _at(f"{CORE}message_type")
    version: Literal["1.3.0"] = _at(f"{CORE}version")
    roles: list[str] = _at(f"{CORE}roles")
    deployment: Id = _at(f"{CORE}deployment_id")
    target: Url = _at(f"{CORE}target_link_uri", default="")
    context: Id = _at(f"{CORE}context", "id")
    context_title: Label = _at(f"{CORE}context", "title", default="")
    link: Id | None = _at(f"{CORE}resource_link", "id", default=None)
    assignment: str = _at(f"{CORE}custom", "assignment", default="")
    assignment_title: str = _at(f"{CORE}custom", "assignment_title", default="")
    members_url: Url = _at(f"{NRPS}claim/namesroleservice", "context_memberships_url", default="")
    scopes: list[str] = _at(_GRADES, "scope", default=[])
    line_item: Url = _at(_GRADES, "lineitem", default="")
    line_items_url: Url = _at(_GRADES, "lineitems", default="")
    return_url: Url = _at(_CHOICE, "deep_link_return_url", default="")
    accepts: list[str] = _at(_CHOICE, "accept_types", default=[])
    accepts_many: bool = _at(_CHOICE, "accept_multiple", default=False)
    data: Any = _at(_CHOICE, "data", default=None)

    @property
    def is_deep_linking(self) -> bool:
        return self.kind == "LtiDeepLinkingRequest"
