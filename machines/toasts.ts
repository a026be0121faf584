import { MESSAGES } from '../domain/messages.ts';

export interface Toast {
  tone: 'success' | 'warning' | 'error';
  title?: string;
  message: string;
}

export type ToastEffect = { type: 'toast'; toast: Toast };

export const INVALID_FORM: ToastEffect = {
  type: 'toast',
  toast: { tone: 'warning', title: MESSAGES.invalidFormTitle, message: MESSAGES.invalidForm },
};
