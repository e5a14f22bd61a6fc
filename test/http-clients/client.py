import base64
import json
from os import environ
from pathlib import Path

import requests


def save(name, answer):
    assert answer.ok, answer.text
    Path(name).write_bytes(answer.content)
    return answer


v1, integration = environ["V1"], environ["INTEGRATION"]
bearer, key = {"Authorization": f"Bearer {environ['TOKEN']}"}, {"X-Api-Key": environ["KEY"]}
signer = {"name": "João Conceição", "email": "joao@example.com"}
pdf = Path("contract.pdf").read_bytes()

envelope = save("envelope.json", requests.post(
    f"{v1}/envelopes",
    headers={**bearer, "Idempotency-Key": environ["RUN"]},
    files={"file": ("Locação.pdf", pdf)},
    data={"title": "Locação nº 7", "signers": json.dumps([signer]), "require_cpf": False},
)).json()
save("envelope.pdf", requests.get(f"{v1}/envelopes/{envelope['id']}/artifacts/original", headers=bearer))

document = save("document.json", requests.post(f"{integration}/documents", headers=key, json={
    "title": "Locação nº 7",
    "send_immediately": True,
    "files": [{"name": "Locação.pdf", "content_base64": base64.encodebytes(pdf).decode()}],
    "signers": [{**signer, "required_assurance_level": "simple", "birth_date": None}],
})).json()
link = requests.get(f"{integration}/documents/{document['id']}/artifacts/sealed/url", headers=key).json()
save("document.pdf", requests.get(link["url"]))
