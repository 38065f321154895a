"""The paper's Table 3. Each feature is defined once: its value for many pairs, its evidence for one."""
