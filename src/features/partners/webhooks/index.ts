export { type Changed, changeWebhook, type WebhookChanges } from './change-webhook.js';
export { givenSecret, headerPrefix, webhookUrl } from './choices.js';
export { createEndpoint, createKeyEndpoint, createSubscription } from './create-webhook.js';
export { deliveryJob } from './delivery-job.js';
export {
  DELIVERY_STATUSES,
  type DetailedDelivery,
  listDeliveries,
  listEndpointDeliveries,
  readDelivery,
} from './find-deliveries.js';
export { listKeyEndpoints, listWebhooks, readWebhook, type ShownWebhook } from './find-webhooks.js';
export { ENDPOINT_EVENTS, EVERY_EVENT, SUBSCRIPTION_EVENTS } from './formats/index.js';
export type { Outcome } from './post-message.js';
export { readReceiverSamples } from './receiver-samples.js';
export { resendDeliveries, resendDelivery } from './resend-deliveries.js';
export { sampleMessages } from './sample-messages.js';
export { testEndpointOnce, testWebhook } from './test-webhook.js';
export { writeDeliveries } from './write-deliveries.js';
export { writeEndpointOnce } from './write-endpoint-once.js';
