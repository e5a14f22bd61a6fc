// Signs that accents were spoiled by reading a file in the wrong encoding.

const anyOf = (...signs: RegExp[]): RegExp => new RegExp(signs.map(({ source }) => source).join('|'), 'u');

const GARBLED = anyOf(
  /\ufffd/u,
  // UTF-8 read as Windows-1252: JoÃ£o.
  /Ã[\u00a1-\u00bf‡ƒ‰•“šŠ]|Ã”\p{L}|(?<!\S)Ã(?!\S)|Â[ªº°²]|â€/u,
  // From a Mac or MS-DOS: Jo‹o, JoÆo, JosŽ, Jœlia.
  /\p{L}[‹›‡‰ƒˆ‚]|[a-z][ŽÆŸ]|\p{L}[¡¢£™Ž](?!\p{Lu})\p{L}|\p{L}Ž(?!\p{L})|\p{L}œ[a-tv-z]/u,
  // A Mac's í is an apostrophe here: Patr’cia. A true one is in D’marco, Sant’anna, Bob’s or we’ll.
  /(?<=\p{L})(?<!(?<!\p{L})[DdOo])’(?!(?:[dmst]|ll|re|ve)(?!\p{L}))[b-df-gj-np-tvxz]/u,
  /(?<!\p{L})(?:Lu|Tha|Ta|La|[Pp]a)’s(?!\p{L})/u,
);

// People may type these, so they count only where the encoding was a guess: Im—vel, Ant“nio, JOÌO, çlvaro, n¼, Itaja’.
const LIKELY_GARBLED = anyOf(
  GARBLED,
  /^[^‘]*\p{L}[a-rt-z]’(?!\p{L})/u,
  /\p{L}[—“]\p{Ll}|ÌO|(?<!\p{L})ç\p{L}|(?<!\p{L})[Nn]¼|\p{Lu}{2}[çêîò]\p{Lu}/u,
  // At a word's start: ƒrica, ångela, µlvaro. At its end: Itaœ, Jac—, Piau¡.
  /(?<!\p{L})(?:[ƒåîò¶µ]\p{L}{3}|ê[cr]\p{L}|ˆ(?!\S))|\p{L}[œ¡¢£](?!\p{L})|\p{Ll}—(?!\S)/u,
  // Within it: Isa’as, MŸller, MçRIO, GON€ALVES, Simäes.
  /\p{L}(?<!(?<!\p{L})[Mm]a)(?<=[acfr])’[ao]|\p{L}Ÿ\p{Ll}|\p{Lu}[çïµ€]\p{Lu}|äes|JOÇO/u,
  // Ordinals: 2» via, 1§ andar, 1¼ andar.
  /^[^«]*\d»|[\dn][§¦]|\d¼ (?:andar|piso)/u,
);

export const isGarbled = (text: string): boolean => GARBLED.test(text);

/** For a file that is taken to be Windows-1252, since nothing in it says otherwise. */
export const showsOtherEncoding = (text: string): boolean => LIKELY_GARBLED.test(text);
