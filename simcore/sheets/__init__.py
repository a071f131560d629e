"""Reads tables from files as designers keep them: CSV, xlsx and ods."""
