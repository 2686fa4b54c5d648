import type { PromptVariant } from '../../../shared/contracts/chat.ts';
import { analystV1 } from './analyst-v1.ts';
import { bareV1 } from './bare-v1.ts';
import type { Prompt } from './prompt.ts';

export const PROMPTS: Record<PromptVariant, Prompt> = { 'analyst-v1': analystV1, 'bare-v1': bareV1 };
