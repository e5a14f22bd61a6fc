import type { Attachment, Field, Signing } from './api';
import { type Draft, isAutomatic, isFilled, isMarkType, type MarkType, type Statement } from './entries';
import { checksIn } from './identity-checks';
import { hasNone, identityProblems } from './problems';

/** One thing to do. A signature, or initials, is one task however many fields it fills. */
export interface Task {
  id: string;
  kind: MarkType | 'field' | 'attachments' | 'identity' | 'certificate' | 'confirm' | 'take' | 'bring';
  fields: Field[];
  done: boolean;
}

/** Fields whose tops are this close, in fractions of the page, are read as one line. */
const LINE_TOLERANCE = 0.01;

export function inReadingOrder(fields: Field[]): Field[] {
  return [...fields].sort(
    (one, other) =>
      one.page - other.page || (Math.abs(one.y - other.y) > LINE_TOLERANCE ? one.y - other.y : one.x - other.x),
  );
}

export function taskIdOf(field: Field): string {
  return isMarkType(field.type) ? field.type : field.id;
}

export function isOwed({ required, status }: Attachment): boolean {
  return required && (status === 'missing' || status === 'rejected');
}

function fieldTasks(allFields: Field[], draft: Draft): Task[] {
  const asked = inReadingOrder(allFields).filter((field) => !isAutomatic(field));
  return [...new Set(asked.map(taskIdOf))].map((id) => {
    const fields = asked.filter((field) => taskIdOf(field) === id);
    const filled = fields.filter((field) => isFilled(field, draft));
    const lacksNothing = fields.every((field) => !field.required || isFilled(field, draft));
    const done = lacksNothing && (filled.length > 0 || draft.settled.includes(id));
    return { id, kind: isMarkType(id) ? id : 'field', fields, done };
  });
}

/** Everything between opening the link and signing, in order. The last task is never done, and its id is `confirm`. */
export function tasksOf(signing: Signing, draft: Draft, statement: Statement, hasCredential: boolean): Task[] {
  const { fields, attachments, requires, qualified, external } = signing;
  const tasks = draft.tool ? [] : fieldTasks(fields, draft);
  const add = (kind: Task['kind'], done: boolean): number => tasks.push({ id: kind, kind, fields: [], done });
  // With no field for it, the signature still goes on the verification sheet.
  if (!draft.tool && !tasks.some(({ kind }) => kind === 'signature'))
    add('signature', draft.marks.signature !== undefined);
  if (attachments.length > 0) add('attachments', draft.settled.includes('attachments') && !attachments.some(isOwed));
  if (draft.tool) {
    add('take', external?.file === 'taken');
    return [...tasks, { id: 'confirm', kind: 'bring', fields: [], done: false }];
  }
  if (checksIn('identity', requires).length > 0)
    add('identity', draft.settled.includes('identity') && hasNone(identityProblems(signing, statement)));
  if (qualified?.required) add('certificate', hasCredential);
  add('confirm', false);
  return tasks;
}

/** The steps that the signer is told of, in which all text fields and checkboxes are one. */
export function stepsOf(tasks: Task[]): Task['kind'][] {
  return [...new Set(tasks.map(({ kind }) => kind))];
}

export function positionOf({ kind }: Task, tasks: Task[]): { step: number; steps: number } {
  const steps = stepsOf(tasks);
  return { step: steps.indexOf(kind) + 1, steps: steps.length };
}
