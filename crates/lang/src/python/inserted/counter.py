def seedjudge_start(sites: int, counts: int, fuel: int) -> None:
    import builtins
    import os
    import sys

    hits, since, due = [0] * sites, 0, 0

    def hit(site: int) -> None:
        nonlocal since, due
        if not hits[site]:
            os.write(2, b"\n@first %d\n" % site)
            since, due = 0, 256
        hits[site] += 1
        since += 1
        if since == due:
            due *= 2
            os.write(2, b"\n@loops" + b"".join(b" %d" % n for n in hits[:counts]) + b"\n")
            if since >= fuel:
                os._exit(3)

    vars(builtins).setdefault("seedjudge_hit", hit)
    vars(builtins).setdefault("seedjudge_mark", lambda mark: sys.stdout.write(mark))
