import { z } from 'zod';
import { observer } from '../../../domain/envelopes/observers.js';
import { reminderDays } from '../../../domain/envelopes/reminders.js';
import { LIMITS } from '../../../domain/limits.js';
import { changeNotifications } from '../../../features/envelopes/index.js';
import { consoleRoute } from '../route.js';
import { editOf, envelopeAfter } from './changing.js';

export const observers = z.array(observer).max(LIMITS.observers);

export const notificationRoute = consoleRoute({
  method: 'PUT',
  path: '/envelopes/:id/notifications',
  permission: 'send_envelopes',
  body: z.strictObject({ reminderDays, observers }),
  handle: async (call) => envelopeAfter(call, changeNotifications(call.context, editOf(call), await call.body())),
});
