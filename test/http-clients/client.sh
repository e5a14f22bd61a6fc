set -eu
call() { curl --silent --show-error --fail-with-body --location "$@"; }
SIGNERS='[{"name":"João Conceição","email":"joao@example.com"}]'

call "$V1/envelopes" -H "Authorization: Bearer $TOKEN" -H "Idempotency-Key: $RUN" -o envelope.json \
  -F "file=@contract.pdf;filename=Locação.pdf;encoder=$1" \
  -F "title=Locação nº 7;encoder=$1" \
  -F "signers=$SIGNERS;encoder=$1"
call "$V1/envelopes/$(jq -r .id envelope.json)/artifacts/original" -H "Authorization: Bearer $TOKEN" -o envelope.pdf

base64 contract.pdf | jq -Rs --argjson signers "$SIGNERS" '{
  title: "Locação nº 7", send_immediately: true, files: [{name: "Locação.pdf", content_base64: .}],
  signers: [$signers[] + {required_assurance_level: "simple"}]
}' | call "$INTEGRATION/documents" -H "X-Api-Key: $KEY" --data-binary @- -o document.json
call "$INTEGRATION/documents/$(jq -r .id document.json)/artifacts/sealed/url" -H "X-Api-Key: $KEY" -o url.json
call "$(jq -r .url url.json)" -o document.pdf
