"""psycopg 3, SQLAlchemy and pandas, with their defaults. The PG variables name the database."""
import datetime as dt
import uuid
from decimal import Decimal

import pandas
import psycopg
import sqlalchemy as sa
from psycopg.types.json import Jsonb


def same(actual, expected):
    assert actual == expected, f"{actual!r} is not {expected!r}"


with psycopg.connect() as db:
    db.execute("CREATE TABLE goods (shop TEXT, id INT, price NUMERIC(8,2), at TIMESTAMPTZ, doc JSONB, u UUID, PRIMARY KEY (shop, id))")
    db.execute("CREATE INDEX by_price ON goods (price DESC) INCLUDE (at)")
    db.execute("CREATE VIEW prices AS SELECT id, price FROM goods")
    at, u = dt.datetime(2026, 3, 2, 9, 15, tzinfo=dt.timezone.utc), uuid.uuid4()
    db.cursor().executemany("INSERT INTO goods VALUES ('a', %s, %s, %s, %s, %s)", [(i, Decimal("2.5"), at, Jsonb({"i": i}), u) for i in range(20)])
    with db.cursor().copy("COPY goods (shop, id) FROM STDIN") as copy:
        copy.write_row(("tab\there", 1))
    db.commit()
    for binary in (False, True):
        row = db.execute("SELECT *, at - %s, ARRAY[id] FROM goods WHERE id = ANY(%s)", [at - dt.timedelta(hours=30), [7]], binary=binary).fetchall()
        same(row, [("a", 7, Decimal("2.50"), at, {"i": 7}, u, dt.timedelta(hours=30), [7])])
    with db.cursor().copy("COPY (SELECT shop FROM goods WHERE price IS NULL) TO STDOUT") as copy:
        same(list(copy.rows()), [("tab\there",)])
    db.rollback()
    try:
        db.execute("DELETE FROM goods")
        raise AssertionError("A block took a DELETE.")
    except psycopg.errors.FeatureNotSupported:
        db.rollback()

engine = sa.create_engine("postgresql+psycopg://")
inspector = sa.inspect(engine)
same(inspector.get_schema_names(), ["information_schema", "public"])
same((inspector.get_table_names(), inspector.get_view_names()), (["goods"], ["prices"]))
same([(c["name"], str(c["type"]), c["nullable"]) for c in inspector.get_columns("goods")],
     [("shop", "TEXT", False), ("id", "INTEGER", False), ("price", "NUMERIC(8, 2)", True), ("at", "TIMESTAMP", True), ("doc", "JSONB", True), ("u", "UUID", True)])
same(inspector.get_pk_constraint("goods")["constrained_columns"], ["shop", "id"])
same([(i["name"], i["column_names"], i["column_sorting"]) for i in inspector.get_indexes("goods")], [("by_price", ["price"], {"price": ("desc",)})])
same(inspector.get_view_definition("prices"), "SELECT id, price FROM goods")
schema = sa.MetaData()
schema.reflect(engine, views=True)
goods = schema.tables["goods"]
with engine.connect() as connection:
    same(connection.scalars(sa.select(goods.c.id).where(goods.c.shop == "a").order_by(goods.c.id).limit(2).offset(3)).all(), [3, 4])

frame = pandas.DataFrame({"n": range(3000), "x": 0.5, "word": "it's", "ok": True, "at": pandas.Timestamp("2026-03-02 09:15", tz="UTC").as_unit("us")})
for _ in range(2):
    frame.to_sql("frame", engine, if_exists="replace")
pandas.testing.assert_frame_equal(pandas.read_sql("SELECT n, x, word, ok, at FROM frame ORDER BY n", engine), frame)
same(len(pandas.read_sql_table("frame", engine)), 3000)
print("done")
