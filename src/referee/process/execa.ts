// The build joins execa's hundred files into this one, which then loads several times faster.
export { execa, type Options, type ResultPromise } from 'execa';
