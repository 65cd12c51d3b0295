"""What a plug-in is made of: `@workflow`, the kit, hooks and prompts."""
