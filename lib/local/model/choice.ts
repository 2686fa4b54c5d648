import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';

export interface ModelChoice {
  name: string;
  /** A path, a URL or a Hugging Face address, as node-llama-cpp takes them. */
  location: string;
  isFile: boolean;
  /** Known only for the default, so that the page can tell the size before anything is fetched. */
  bytes: number | null;
}

/** Apache-2.0, trained on tool calls and on Chinese, and with no thinking phase to wait for on a CPU. */
const DEFAULT_MODEL: ModelChoice = {
  name: 'Qwen3-4B-Instruct-2507',
  location: 'hf:unsloth/Qwen3-4B-Instruct-2507-GGUF/Qwen3-4B-Instruct-2507-Q4_K_M.gguf',
  isFile: false,
  bytes: 2_497_281_120,
};

export const CONTEXT_TOKENS = 8192;
export const REPLY_TOKENS = 700;

/** Reads the LOCAL_MODEL setting. Null if it is "off". */
export function chooseModel(setting: string | undefined): ModelChoice | null {
  if (setting === undefined) return DEFAULT_MODEL;
  if (setting === 'off') return null;
  const name = basename(setting).replace(/\.gguf$/i, '');
  if (/^(?:hf:|https?:\/\/)/.test(setting)) return { name, location: setting, isFile: false, bytes: null };
  const isRepository = !existsSync(setting) && /^\w[\w.-]*\/[\w.-]+(?::\w+|\/.+\.gguf|(?<!\.gguf))$/i.test(setting);
  return { name, location: isRepository ? `hf:${setting}` : resolve(setting), isFile: !isRepository, bytes: null };
}
