// Word's own fields. Those that could read a file, a database or the document's properties become the text they last showed.
import { unreadable } from '../refusal.js';
import { attributeOf, descendantsOf, elementsOf, rewrite, textOf, type XmlElement } from '../xml.js';

const MAX_NESTING = 50;
const LIVE = new RegExp(
  '^\\s*(?:(?:PAGE|NUMPAGES|SECTIONPAGES|PAGEREF|REF|NOTEREF|SEQ|TOC|DATE|TIME|SYMBOL|EQ|LISTNUM|AUTONUM\\w*|FORMCHECKBOX|FORMDROPDOWN)(?:[\\s\\\\]|$)' +
    '|HYPERLINK\\s+(?:\\\\l\\s|"?(?:https?://|mailto:)))',
  'i',
);

const REFERENCE = /^\s*(?:PAGE|NOTE)?REF\s+"?([^\s"\\]+)/i;

/** The bookmark that a cross-reference shows. */
const targetOf = (instruction: string): string | undefined => REFERENCE.exec(instruction)?.[1]?.toLowerCase();

interface Field {
  instruction: string;
  /** Its marks, and all that is between its start and its result. */
  code: XmlElement[];
  isInResult: boolean;
  /** Its instruction is computed, or it is part of another's. */
  isNested: boolean;
}

export function freezeFields(story: XmlElement, isLive = (instruction: string) => LIVE.test(instruction)): void {
  const open: Field[] = [];
  const dropped = new Set<XmlElement>();
  const freeze = ({ code }: Field): void => {
    for (const element of code) dropped.add(element);
  };

  function mark(element: XmlElement): void {
    const type = attributeOf(element, 'w:fldCharType');
    if (type === 'begin') {
      const outer = open.findLast(({ isInResult }) => !isInResult);
      if (outer) outer.isNested = true;
      open.push({ instruction: '', code: [], isInResult: false, isNested: outer !== undefined });
      if (open.length > MAX_NESTING) throw unreadable('too_complex');
    }
    const field = open.at(-1);
    if (!field) return void dropped.add(element);
    field.code.push(element);
    if (type === 'separate') field.isInResult = true;
    if (type !== 'end') return;
    open.pop();
    if (field.isNested || !isLive(field.instruction)) freeze(field);
  }

  function visit(element: XmlElement, isInRun: boolean): void {
    const field = open.findLast(({ isInResult }) => !isInResult);
    if (element.name === 'w:fldChar') mark(element);
    else if (field && isInRun && element.name !== 'w:rPr') {
      field.instruction += textOf(element);
      field.code.push(element);
    } else if (element.name === 'w:instrText') dropped.add(element);
    for (const child of elementsOf(element)) visit(child, element.name === 'w:r');
  }

  visit(story, false);
  // All the text after such a field would be taken for its instruction.
  if (open.some(({ isInResult }) => !isInResult)) throw unreadable('damaged');
  open.forEach(freeze);
  rewrite(story, (element) => {
    if (dropped.has(element) || /^w:(entry|exit)Macro$/.test(element.name)) return [];
    if (element.name !== 'w:fldSimple' || isLive(attributeOf(element, 'w:instr') ?? '')) return undefined;
    return element.children;
  });
}

/** LibreOffice prints an error for a cross-reference whose bookmark is gone. Answers with the names of those bookmarks. */
export function freezeLostReferences(stories: XmlElement[]): string[] {
  const starts = stories.flatMap((story) => descendantsOf(story)).filter(({ name }) => name === 'w:bookmarkStart');
  const bookmarks = new Set(starts.map((start) => attributeOf(start, 'w:name')?.toLowerCase()));
  const lost: string[] = [];
  for (const story of stories) {
    freezeFields(story, (instruction) => {
      const target = targetOf(instruction);
      if (target === undefined || bookmarks.has(target)) return true;
      lost.push(target);
      return false;
    });
  }
  return lost;
}
