"""Fenária RPG 3.7, by Yure T. Kitten (CC BY 3.0), adapted."""
