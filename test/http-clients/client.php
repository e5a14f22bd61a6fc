<?php
function call($url, $headers = [], $body = null) {
    $curl = curl_init($url);
    curl_setopt_array($curl, [CURLOPT_RETURNTRANSFER => true, CURLOPT_FOLLOWLOCATION => true, CURLOPT_HTTPHEADER => $headers]);
    if ($body !== null) curl_setopt($curl, CURLOPT_POSTFIELDS, $body);
    $answer = curl_exec($curl);
    if (intdiv(curl_getinfo($curl, CURLINFO_RESPONSE_CODE), 100) !== 2) throw new Exception("$url: $answer");
    return $answer;
}

function save($name, $answer) {
    file_put_contents($name, $answer);
    return json_decode($answer);
}

[$v1, $integration] = [getenv('V1'), getenv('INTEGRATION')];
[$bearer, $key] = ['Authorization: Bearer ' . getenv('TOKEN'), 'X-Api-Key: ' . getenv('KEY')];
$signer = ['name' => 'João Conceição', 'email' => 'joao@example.com'];

$envelope = save('envelope.json', call("$v1/envelopes", [$bearer, 'Idempotency-Key: ' . getenv('RUN')], [
    'file' => new CURLFile('contract.pdf', 'application/pdf', 'Locação.pdf'),
    'title' => 'Locação nº 7',
    'signers' => json_encode([$signer]),
    'metadata' => json_encode([]),
]));
save('envelope.pdf', call("$v1/envelopes/$envelope->id/artifacts/original", [$bearer]));

$document = save('document.json', call("$integration/documents", [$key, 'Content-Type: application/json'], json_encode([
    'title' => 'Locação nº 7',
    'send_immediately' => true,
    'files' => [['name' => 'Locação.pdf', 'content_base64' => chunk_split(base64_encode(file_get_contents('contract.pdf')))]],
    'signers' => [$signer + ['required_assurance_level' => 'simple']],
])));
save('document.pdf', call(json_decode(call("$integration/documents/$document->id/artifacts/sealed/url", [$key]))->url));
