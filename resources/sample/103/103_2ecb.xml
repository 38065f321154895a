<!-- An invented news text, written and labelled by a language model (model-labelled). It is not part of ECB+. -->
<Document doc_name="103_2ecb.xml" doc_id="DOC103_2ecb">
<token t_id="1" sentence="0" number="0">Quillon</token>
<token t_id="2" sentence="0" number="1">Software</token>
<token t_id="3" sentence="0" number="2">announced</token>
<token t_id="4" sentence="0" number="3">on</token>
<token t_id="5" sentence="0" number="4">Wednesday</token>
<token t_id="6" sentence="0" number="5">that</token>
<token t_id="7" sentence="0" number="6">it</token>
<token t_id="8" sentence="0" number="7">will</token>
<token t_id="9" sentence="0" number="8">acquire</token>
<token t_id="10" sentence="0" number="9">Brindlemap</token>
<token t_id="11" sentence="0" number="10">for</token>
<token t_id="12" sentence="0" number="11">40</token>
<token t_id="13" sentence="0" number="12">million</token>
<token t_id="14" sentence="0" number="13">euros</token>
<token t_id="15" sentence="0" number="14">.</token>
<token t_id="16" sentence="1" number="0">Brindlemap</token>
<token t_id="17" sentence="1" number="1">sells</token>
<token t_id="18" sentence="1" number="2">digital</token>
<token t_id="19" sentence="1" number="3">maps</token>
<token t_id="20" sentence="1" number="4">to</token>
<token t_id="21" sentence="1" number="5">shipping</token>
<token t_id="22" sentence="1" number="6">firms</token>
<token t_id="23" sentence="1" number="7">.</token>
<token t_id="24" sentence="2" number="0">Investors</token>
<token t_id="25" sentence="2" number="1">welcomed</token>
<token t_id="26" sentence="2" number="2">the</token>
<token t_id="27" sentence="2" number="3">deal</token>
<token t_id="28" sentence="2" number="4">,</token>
<token t_id="29" sentence="2" number="5">and</token>
<token t_id="30" sentence="2" number="6">Quillon</token>
<token t_id="31" sentence="2" number="7">shares</token>
<token t_id="32" sentence="2" number="8">climbed</token>
<token t_id="33" sentence="2" number="9">in</token>
<token t_id="34" sentence="2" number="10">Marlstad</token>
<token t_id="35" sentence="2" number="11">.</token>
<Markables>
<HUMAN_PART_ORG m_id="1">
  <token_anchor t_id="1"/>
  <token_anchor t_id="2"/>
</HUMAN_PART_ORG>
<ACTION_REPORTING m_id="2">
  <token_anchor t_id="3"/>
</ACTION_REPORTING>
<TIME_DATE m_id="3">
  <token_anchor t_id="4"/>
  <token_anchor t_id="5"/>
</TIME_DATE>
<HUMAN_PART_ORG m_id="4">
  <token_anchor t_id="7"/>
</HUMAN_PART_ORG>
<ACTION_OCCURRENCE m_id="5">
  <token_anchor t_id="9"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_ORG m_id="6">
  <token_anchor t_id="10"/>
</HUMAN_PART_ORG>
<NON_HUMAN_PART m_id="7">
  <token_anchor t_id="12"/>
  <token_anchor t_id="13"/>
  <token_anchor t_id="14"/>
</NON_HUMAN_PART>
<HUMAN_PART_ORG m_id="8">
  <token_anchor t_id="16"/>
</HUMAN_PART_ORG>
<ACTION_OCCURRENCE m_id="9">
  <token_anchor t_id="17"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="10">
  <token_anchor t_id="19"/>
</NON_HUMAN_PART>
<HUMAN_PART_ORG m_id="11">
  <token_anchor t_id="21"/>
  <token_anchor t_id="22"/>
</HUMAN_PART_ORG>
<HUMAN_PART_PER m_id="12">
  <token_anchor t_id="24"/>
</HUMAN_PART_PER>
<ACTION_OCCURRENCE m_id="13">
  <token_anchor t_id="25"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="14">
  <token_anchor t_id="27"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="15">
  <token_anchor t_id="31"/>
</NON_HUMAN_PART>
<ACTION_OCCURRENCE m_id="16">
  <token_anchor t_id="32"/>
</ACTION_OCCURRENCE>
<LOC_GEO m_id="17">
  <token_anchor t_id="33"/>
  <token_anchor t_id="34"/>
</LOC_GEO>
<HUMAN_PART_ORG m_id="18" RELATED_TO="" TAG_DESCRIPTOR="quillon_buyer" instance_id="HUM1031444734771"/>
<ACTION_REPORTING m_id="19" RELATED_TO="" TAG_DESCRIPTOR="quillon_announcement" instance_id="ACT1033414003319"/>
<TIME_DATE m_id="20" RELATED_TO="" TAG_DESCRIPTOR="quillon_day" instance_id="TIM1031724629572"/>
<ACTION_OCCURRENCE m_id="21" RELATED_TO="" TAG_DESCRIPTOR="quillon_purchase" instance_id="ACT1031211113938"/>
<HUMAN_PART_ORG m_id="22" RELATED_TO="" TAG_DESCRIPTOR="quillon_target" instance_id="HUM1032869239908"/>
<NON_HUMAN_PART m_id="23" RELATED_TO="" TAG_DESCRIPTOR="quillon_price" instance_id="NON1030407149145"/>
<NON_HUMAN_PART m_id="24" RELATED_TO="" TAG_DESCRIPTOR="quillon_maps" instance_id="NON1033323164035"/>
<NON_HUMAN_PART m_id="25" RELATED_TO="" TAG_DESCRIPTOR="quillon_shares" instance_id="NON1032100657892"/>
<ACTION_OCCURRENCE m_id="26" RELATED_TO="" TAG_DESCRIPTOR="quillon_rise" instance_id="ACT1030528713056"/>
<LOC_GEO m_id="27" RELATED_TO="" TAG_DESCRIPTOR="quillon_town" instance_id="LOC1033453729410"/>
</Markables>
<Relations>
<CROSS_DOC_COREF r_id="1" note="HUM1031444734771">
  <source m_id="1"/>
  <source m_id="4"/>
  <target m_id="18"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="2" note="ACT1033414003319">
  <source m_id="2"/>
  <target m_id="19"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="3" note="TIM1031724629572">
  <source m_id="3"/>
  <target m_id="20"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="4" note="ACT1031211113938">
  <source m_id="5"/>
  <source m_id="14"/>
  <target m_id="21"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="5" note="HUM1032869239908">
  <source m_id="6"/>
  <source m_id="8"/>
  <target m_id="22"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="6" note="NON1030407149145">
  <source m_id="7"/>
  <target m_id="23"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="7" note="NON1033323164035">
  <source m_id="10"/>
  <target m_id="24"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="8" note="NON1032100657892">
  <source m_id="15"/>
  <target m_id="25"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="9" note="ACT1030528713056">
  <source m_id="16"/>
  <target m_id="26"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="10" note="LOC1033453729410">
  <source m_id="17"/>
  <target m_id="27"/>
</CROSS_DOC_COREF>
</Relations>
</Document>
