"""Skills: LangChain tools that a job picks by name."""
