import base64
from typing import List, Optional

from fastapi import APIRouter, Request
from pydantic import BaseModel

router = APIRouter()

class Photo(BaseModel):
    data: str
    wanted: List[str] = []
    limit: Optional[int] = None

class Tag(BaseModel):
    name: str
    limit: int

@router.post("/tag")
def tag(photo: Photo, request: Request) -> Tag:
    name = _labels(base64.b64decode(photo.data))[0]  # bug
    if photo.limit is None:
        return Tag(name=request.client.host, limit=0)
    return Tag(name=name, limit=photo.model_dump()["limit"])
