export {
  latestCodeStatus,
  latestMailBySigner,
  listOutbox,
  type OutboxMail,
  readOutboxMail,
  type SignerMail,
} from './find-messages.js';
export { mailForEvents } from './mail-for-events.js';
export { unreachedObservers } from './observer-copies.js';
export { queueMessages, SEND_MAIL, SEND_TEXT } from './queue-messages.js';
export { recordReport } from './record-report.js';
export { mailJob } from './send-message.js';
export { textJob } from './send-text.js';
export { withdrawReminders } from './withdraw-reminders.js';
