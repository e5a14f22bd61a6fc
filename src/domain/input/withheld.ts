/** Starts what stands for a CPF or a birth date that a colleague typed in a half-filled step. */
export const WITHHELD = 'withheld:';
