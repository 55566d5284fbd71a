"""The page of `shaderlens report`, in Chromium."""
