export type Stage = 'checkout' | 'build' | 'observe' | 'recognise' | 'validate' | 'experiment' | 'profile' | 'score';
export type Progress = (stage: Stage) => void;
