import { toolchainOf } from './toolchains/index.js';

export const languageOf: typeof toolchainOf = toolchainOf;
