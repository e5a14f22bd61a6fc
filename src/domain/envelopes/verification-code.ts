const CROCKFORD = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
export const VERIFICATION_CODE_LENGTH = 16;

function grouped(characters: string): string {
  return characters.replace(/(.{4})(?=.)/g, '$1-');
}

/** One character for each random byte: 256 divides by 32, so every character is equally likely. */
export function verificationCodeFrom(randomBytes: Uint8Array): string {
  return grouped(Array.from(randomBytes, (byte) => CROCKFORD[byte % CROCKFORD.length]).join(''));
}

/** The stored form of a code as someone typed it or pasted it in the sheet's address, or null if it cannot be one. */
export function readVerificationCode(typed: string): string | null {
  const characters = typed
    .toUpperCase()
    .replace(/[\s\p{Pd}\p{Cf}]|%20/gu, '')
    .replace(/^.*\/VERIFY\/(\w+).*$/, '$1')
    .replace(/O/g, '0')
    .replace(/[IL]/g, '1');
  const isCode =
    characters.length === VERIFICATION_CODE_LENGTH && [...characters].every((one) => CROCKFORD.includes(one));
  return isCode ? grouped(characters) : null;
}
