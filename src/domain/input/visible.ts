/** Without the direction marks, soft hyphens and zero-width spaces that come with copied text. */
export function visible(text: string): string {
  return text.replace(/\p{Cf}/gu, '');
}
