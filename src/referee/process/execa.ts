// The build joins execa's hundred files into this one, which then loads several times faster.
export { execa, type ResultPromise } from 'execa';
