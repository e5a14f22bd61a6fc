// For reading a page's request and answer types off the server's routes.

/** A contract may stand for several paths, as the catalogues' do. */
export type ContractIn<Each, Key> = Each extends { key: infer Keys } ? (Key extends Keys ? Each : never) : never;

export type AsJson<Value> = Value extends Date | Uint8Array
  ? string
  : Value extends object
    ? { [Key in keyof Value]: AsJson<Value[Key]> }
    : Value;
