import { z } from 'zod';
import * as input from '../domain/input/input.js';
import { entries } from './wire.js';

const MOST = 20;

export const metadataShape = entries(
  z.record(input.verbatim(100), input.verbatim(2000)).meta({ maxProperties: MOST }),
  MOST,
);
