/** What a tag may call each type of field, and the room for its mark: in points on A4, and larger on a larger page. */
export const TAG_KINDS = {
  signature: { names: ['signature', 'assinatura'], size: [130, 36] },
  initials: { names: ['initials', 'rubrica'], size: [56, 26] },
  date: { names: ['date', 'data'], size: [66, 0] },
} as const;

export type TagType = keyof typeof TAG_KINDS;
