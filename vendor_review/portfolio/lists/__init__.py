"""A list of vendors, from a file as people save it."""

from vendor_review.portfolio.lists.vendors import SkippedRow, Vendor, VendorList, read_vendor_list, vendor_key

__all__ = ["SkippedRow", "Vendor", "VendorList", "read_vendor_list", "vendor_key"]
