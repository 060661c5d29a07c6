import json
import os
ASK = [{"role": "user", "content": "Say something."}]
CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
