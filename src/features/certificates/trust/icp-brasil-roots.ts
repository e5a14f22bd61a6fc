/** The SHA-256 fingerprints of the only roots that ICP-Brasil's PAdES policies (v1.3) name as anchors. */
export const ICP_BRASIL_ROOTS: readonly string[] = Object.freeze([
  // v5, until 2029-03-02
  'caa53fc6091c6951887c976e378f6ef89aa6377c55d97b6475422b71ed7e9b17',
  // v12, until 2037-10-22
  'd8478e37ce19c690cf657381e68fe600e4e1a042536830f06847e03e554c4b01',
]);
