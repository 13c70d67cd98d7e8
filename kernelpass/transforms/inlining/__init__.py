"""Inline calls.

`plan` chooses the calls, after asking `obstacles` which ones can be inlined. `driver` goes through
the callers in order, and `call_sites` copies the bodies. The other files help with that copying.
"""
