// The code is typed against ES2023, whose copying methods of arrays came after the oldest browsers that we build for.
// Every page imports this first.
const changingCopy = (change: (copy: unknown[], ...given: never[]) => unknown) =>
  function (this: unknown[], ...given: never[]): unknown[] {
    const copy = [...this];
    change(copy, ...given);
    return copy;
  };

const COPYING_METHODS = {
  toSorted: changingCopy((copy, compare) => copy.sort(compare)),
  toReversed: changingCopy((copy) => copy.reverse()),
  toSpliced: changingCopy((copy, ...given) => Reflect.apply(copy.splice, copy, given)),
  with: changingCopy((copy, index, value) => copy.splice(index, 1, value)),
};

for (const [name, value] of Object.entries(COPYING_METHODS)) {
  if (!(name in [])) Object.defineProperty(Array.prototype, name, { value, writable: true, configurable: true });
}
