import { z } from 'zod';
import * as input from '../input/input.js';

export const observer = z.strictObject({ name: input.personName, email: input.email });
