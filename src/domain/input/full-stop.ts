/** Ends a sentence. A name such as "Acme Ltda." brings its own stop, which serves for both. */
export const fullStop = (words: string): string => (words.endsWith('.') ? words : `${words}.`);
