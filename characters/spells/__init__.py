"""Learning and forgetting spells, once a build is finished."""
