"""What Windows has in place of a process group: a job, of a process and all that it starts."""

import sys

if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import HANDLE

    _SET_QUOTA_AND_TERMINATE = 0x0101
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE
    _jobs: dict[int, HANDLE] = {}

    def start_job(process_id: int) -> None:
        job = _jobs[process_id] = HANDLE(_kernel.CreateJobObjectW(None, None))
        process = HANDLE(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, process_id))
        _kernel.AssignProcessToJobObject(job, process)
        _kernel.CloseHandle(process)

    def end_job(process_id: int) -> None:
        """Ends what the process started, even if it has itself exited."""
        if job := _jobs.pop(process_id, None):
            _kernel.TerminateJobObject(job, 1)
            _kernel.CloseHandle(job)
