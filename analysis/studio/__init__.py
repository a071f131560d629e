"""The live page. docs/architecture.md says how its parts fit."""
