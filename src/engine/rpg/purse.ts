import { type Refusal, type RpgEvent, refuse } from './state.js';
import { MAX_AMOUNT, type User } from './world.js';

export function fundsRefusal(user: User, cost: number): Refusal | undefined {
  return cost > user.oc ? refuse('funds', `It costs ${cost} OC, and you have ${user.oc}.`) : undefined;
}

export function pay(user: User, oc: number): RpgEvent {
  user.oc = Math.min(MAX_AMOUNT, user.oc + oc);
  return { type: 'paid', oc };
}
