export { changeNotifications } from './change-notifications.js';
export { planReminders, reminderJob, upcomingReminders } from './reminder-job.js';
