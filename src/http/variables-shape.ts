import { z } from 'zod';
import { LIMITS } from '../domain/limits.js';
import { entries, list, numberAsText } from './wire.js';

/** Room for a variable in each box, and for those of the title and the message. */
const MOST = 2 * LIMITS.variableBoxes;

const name = z.string().max(LIMITS.messageLength);
const item = entries(z.record(name, z.preprocess(numberAsText, z.string().nullable())), MOST);
const value = z.preprocess(
  numberAsText,
  z.union([z.string(), z.boolean(), z.null(), list(item, 0, LIMITS.listItems)], {
    error: 'must be a string, a boolean, or a list of objects of strings',
  }),
);

/** The texts are judged with the template, which names every fault at once. A fraction has no one way to be printed. */
export const variablesShape = entries(z.record(name, value), MOST);
