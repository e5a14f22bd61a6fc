import { childOf, elementLike, elementsOf, type XmlElement } from '../xml.js';

/** What holds paragraphs and tables, and must end with a paragraph. */
export const CONTAINERS = new Set(['w:body', 'w:tc', 'w:hdr', 'w:ftr', 'w:txbxContent', 'w:footnote', 'w:endnote']);

const WRAPPERS = new Set(['w:p', 'w:r', 'w:hyperlink', 'w:tc', 'w:tr']);
const UNSEEN = /^w:(\w+Pr(Ex)?|bookmark(Start|End)|tab)$/;

/** Whether it shows anything but blank space. */
export function hasContent(element: XmlElement): boolean {
  if (element.name === 'w:t') return element.children.some((text) => typeof text === 'string' && text.trim() !== '');
  return WRAPPERS.has(element.name) ? elementsOf(element).some(hasContent) : !UNSEEN.test(element.name);
}

/** The page layout of all that comes before it, if the paragraph ends with a section break. */
export const sectionBreakOf = (paragraph: XmlElement): XmlElement | undefined =>
  childOf(paragraph, 'w:pPr', 'w:sectPr');

const hasRows = (element: XmlElement): boolean => element.name === 'w:tr' || elementsOf(element).some(hasRows);

/** After something was taken out of it: the element as the format needs it, or nothing for a table with no rows. */
export function mended(element: XmlElement): XmlElement[] {
  if (element.name === 'w:tbl' && !hasRows(element)) return [];
  if (!CONTAINERS.has(element.name)) return [element];
  const blocks = elementsOf(element).filter(({ name }) => name === 'w:p' || name === 'w:tbl');
  if (blocks.at(-1)?.name === 'w:p') return [element];
  const layoutAt = element.children.findIndex((child) => typeof child !== 'string' && child.name === 'w:sectPr');
  element.children.splice(layoutAt < 0 ? element.children.length : layoutAt, 0, elementLike(element, 'p'));
  return [element];
}
