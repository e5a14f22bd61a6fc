import { hasRevisions, unreadable } from '../refusal.js';
import { childOf, descendantsOf, elementsOf, replaced, rewrite, type XmlElement, type XmlNode } from '../xml.js';
import { hasContent, mended, sectionBreakOf } from './blocks.js';
import { freezeFields } from './fields.js';
import { isOn, type Styles, type Surroundings, surroundingsIn } from './styles.js';

const REVISION = /^w:(ins|del|delText|moveFrom|moveTo|cell(Ins|Del|Merge)|(\w+Pr(Ex)?|tblGrid|numbering)Change)$/;
const LEFT_OUT = /^w:(comment\w+|annotationRef|proofErr|perm(Start|End)|lastRenderedPageBreak|(smartTag|customXml)Pr)$/;
const SETTINGS_LEFT_OUT =
  /^w:(mailMerge|attachedTemplate|docVars|updateFields|saveThroughXslt|(write|document)Protection)$/;

export function refuseRevisions(story: XmlElement): void {
  // Google Docs writes a grid change into every table, though nothing was tracked.
  if (descendantsOf(story).some(({ name }) => REVISION.test(name) && name !== 'w:tblGridChange')) throw hasRevisions();
}

export function cleanSettings(settings: XmlElement): void {
  settings.children = elementsOf(settings).filter(({ name }) => !SETTINGS_LEFT_OUT.test(name));
}

export function cleanStory(story: XmlElement, styles: Styles): void {
  rewrite(story, (element) => {
    const { name } = element;
    // Leaving these out would lose part of the text.
    if (name === 'w:altChunk' || name === 'w:subDoc') throw unreadable('embedded_document');
    if (LEFT_OUT.test(name) || name === 'w:tblGridChange') return [];
    // A content control would be filled again from the data that it is bound to, or become a form field in the PDF.
    if (name === 'w:sdt') return childOf(element, 'w:sdtContent')?.children ?? [];
    return name === 'w:smartTag' || name === 'w:customXml' ? element.children : undefined;
  });
  freezeFields(story);
  dropHidden(story, styles);
}

const isHiddenShape = ({ name, attributes }: XmlElement): boolean =>
  attributes.some(
    (one) =>
      (name.endsWith(':docPr') && one.name === 'hidden' && ['1', 'true'].includes(one.value)) ||
      (name.startsWith('v:') && one.name === 'style' && /visibility:\s*hidden/.test(one.value)),
  );

function isHiddenDrawing(element: XmlElement): boolean {
  if (element.name === 'w:pict') return elementsOf(element).some(isHiddenShape);
  return element.name === 'w:drawing' && elementsOf(element).flatMap(elementsOf).some(isHiddenShape);
}

function dropHidden(story: XmlElement, styles: Styles): void {
  const flagIn = (properties: XmlElement | undefined): XmlElement | undefined => childOf(properties, 'w:vanish');

  function isHidden(properties: XmlElement | undefined, around: Surroundings): boolean {
    const own = flagIn(properties);
    if (own) return isOn(own);
    return styles.inheritedBy(properties, around).some((line) => {
      const flag = line.map(flagIn).find(Boolean);
      return flag !== undefined && isOn(flag);
    });
  }

  const hasHiddenMark = (paragraph: XmlElement, around: Surroundings): boolean =>
    isHidden(childOf(paragraph, 'w:pPr', 'w:rPr'), { ...around, paragraph });

  function isHiddenRow(row: XmlElement, around: Surroundings): boolean {
    const flag = childOf(row, 'w:trPr', 'w:hidden');
    if (flag && isOn(flag)) return true;
    const paragraphs = descendantsOf(row).filter(({ name }) => name === 'w:p');
    const isGone = (paragraph: XmlElement): boolean =>
      hasHiddenMark(paragraph, around) &&
      descendantsOf(paragraph).every(
        (run) => run.name !== 'w:r' || isHidden(childOf(run, 'w:rPr'), { ...around, paragraph }),
      );
    return paragraphs.length > 0 && paragraphs.every(isGone);
  }

  function shown(node: XmlNode, around: Surroundings): XmlNode[] {
    if (typeof node === 'string' || node.name.endsWith('Pr')) return [node];
    if (isHiddenDrawing(node) || (node.name === 'w:tr' && isHiddenRow(node, around))) return [];
    if (node.name.endsWith(':r') && isHidden(childOf(node, 'w:rPr'), around)) {
      // A field's marks stay, as only some of them may be hidden.
      node.children = elementsOf(node).filter(({ name }) => /^w:(rPr|fldChar|instrText)$/.test(name));
      return hasContent(node) ? [node] : [];
    }
    const inside = surroundingsIn(node, around);
    node.children = replaced(node.children, (child) => shown(child, inside));
    if (node.name === 'w:p' && !hasContent(node) && !sectionBreakOf(node) && hasHiddenMark(node, around)) return [];
    return mended(node);
  }

  shown(story, {});
}
