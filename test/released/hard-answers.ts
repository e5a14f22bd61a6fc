/** What a release took from a signer and a later one may refuse. Once stored, it must still be certified. */
export const HARD_ANSWERS = {
  long: `${'Texto longo demais para uma linha só. '.repeat(13).slice(0, 476)}Fim.`,
  emoji: 'De acordo 👍',
  name: '李明',
};
