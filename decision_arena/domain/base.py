from pydantic import BaseModel, ConfigDict


class Data(BaseModel):
    """Immutable, so that what the journal recorded is what later steps see."""

    model_config = ConfigDict(frozen=True)
