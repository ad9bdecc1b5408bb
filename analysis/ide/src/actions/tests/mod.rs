mod cancellation;
mod inlining;
mod passes;
mod quick_fixes;
mod refactorings;
mod thinning;
