"""Did this one candidate write it?"""
