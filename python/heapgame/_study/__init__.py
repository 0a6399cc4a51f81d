"""Sweeps that outgrow memory or one machine: a folder of Parquet files, written part by part."""

from heapgame._study.api import study_status, sweep_to_parquet
from heapgame._study.status import StudyStatus

__all__ = ["StudyStatus", "study_status", "sweep_to_parquet"]
