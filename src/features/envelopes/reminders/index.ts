export { changeNotifications } from './change-notifications.js';
export { assertNoPause, reminderPauses, remindSigner } from './remind-by-hand.js';
export { planReminders, reminderJob, upcomingReminders } from './reminder-job.js';
