<!-- An invented news text, written and labelled by a language model (model-labelled). It is not part of ECB+. -->
<Document doc_name="103_1ecb.xml" doc_id="DOC103_1ecb">
<token t_id="1" sentence="0" number="0">Quillon</token>
<token t_id="2" sentence="0" number="1">Software</token>
<token t_id="3" sentence="0" number="2">will</token>
<token t_id="4" sentence="0" number="3">buy</token>
<token t_id="5" sentence="0" number="4">the</token>
<token t_id="6" sentence="0" number="5">map</token>
<token t_id="7" sentence="0" number="6">maker</token>
<token t_id="8" sentence="0" number="7">Brindlemap</token>
<token t_id="9" sentence="0" number="8">for</token>
<token t_id="10" sentence="0" number="9">40</token>
<token t_id="11" sentence="0" number="10">million</token>
<token t_id="12" sentence="0" number="11">euros</token>
<token t_id="13" sentence="0" number="12">,</token>
<token t_id="14" sentence="0" number="13">Quillon</token>
<token t_id="15" sentence="0" number="14">announced</token>
<token t_id="16" sentence="0" number="15">on</token>
<token t_id="17" sentence="0" number="16">Wednesday</token>
<token t_id="18" sentence="0" number="17">.</token>
<token t_id="19" sentence="1" number="0">The</token>
<token t_id="20" sentence="1" number="1">acquisition</token>
<token t_id="21" sentence="1" number="2">of</token>
<token t_id="22" sentence="1" number="3">Brindlemap</token>
<token t_id="23" sentence="1" number="4">gives</token>
<token t_id="24" sentence="1" number="5">Quillon</token>
<token t_id="25" sentence="1" number="6">detailed</token>
<token t_id="26" sentence="1" number="7">maps</token>
<token t_id="27" sentence="1" number="8">of</token>
<token t_id="28" sentence="1" number="9">sixty</token>
<token t_id="29" sentence="1" number="10">countries</token>
<token t_id="30" sentence="1" number="11">.</token>
<token t_id="31" sentence="2" number="0">Shares</token>
<token t_id="32" sentence="2" number="1">in</token>
<token t_id="33" sentence="2" number="2">Quillon</token>
<token t_id="34" sentence="2" number="3">rose</token>
<token t_id="35" sentence="2" number="4">in</token>
<token t_id="36" sentence="2" number="5">Marlstad</token>
<token t_id="37" sentence="2" number="6">after</token>
<token t_id="38" sentence="2" number="7">the</token>
<token t_id="39" sentence="2" number="8">announcement</token>
<token t_id="40" sentence="2" number="9">.</token>
<Markables>
<HUMAN_PART_ORG m_id="1">
  <token_anchor t_id="1"/>
  <token_anchor t_id="2"/>
</HUMAN_PART_ORG>
<ACTION_OCCURRENCE m_id="2">
  <token_anchor t_id="4"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_ORG m_id="3">
  <token_anchor t_id="8"/>
</HUMAN_PART_ORG>
<NON_HUMAN_PART m_id="4">
  <token_anchor t_id="10"/>
  <token_anchor t_id="11"/>
  <token_anchor t_id="12"/>
</NON_HUMAN_PART>
<HUMAN_PART_ORG m_id="5">
  <token_anchor t_id="14"/>
</HUMAN_PART_ORG>
<ACTION_REPORTING m_id="6">
  <token_anchor t_id="15"/>
</ACTION_REPORTING>
<TIME_DATE m_id="7">
  <token_anchor t_id="16"/>
  <token_anchor t_id="17"/>
</TIME_DATE>
<ACTION_OCCURRENCE m_id="8">
  <token_anchor t_id="20"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_ORG m_id="9">
  <token_anchor t_id="22"/>
</HUMAN_PART_ORG>
<ACTION_OCCURRENCE m_id="10">
  <token_anchor t_id="23"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_ORG m_id="11">
  <token_anchor t_id="24"/>
</HUMAN_PART_ORG>
<NON_HUMAN_PART m_id="12">
  <token_anchor t_id="26"/>
</NON_HUMAN_PART>
<NON_HUMAN_PART m_id="13">
  <token_anchor t_id="31"/>
</NON_HUMAN_PART>
<ACTION_OCCURRENCE m_id="14">
  <token_anchor t_id="34"/>
</ACTION_OCCURRENCE>
<LOC_GEO m_id="15">
  <token_anchor t_id="35"/>
  <token_anchor t_id="36"/>
</LOC_GEO>
<ACTION_REPORTING m_id="16">
  <token_anchor t_id="39"/>
</ACTION_REPORTING>
<HUMAN_PART_ORG m_id="17" RELATED_TO="" TAG_DESCRIPTOR="quillon_buyer" instance_id="HUM1031444734771"/>
<ACTION_OCCURRENCE m_id="18" RELATED_TO="" TAG_DESCRIPTOR="quillon_purchase" instance_id="ACT1031211113938"/>
<HUMAN_PART_ORG m_id="19" RELATED_TO="" TAG_DESCRIPTOR="quillon_target" instance_id="HUM1032869239908"/>
<NON_HUMAN_PART m_id="20" RELATED_TO="" TAG_DESCRIPTOR="quillon_price" instance_id="NON1030407149145"/>
<ACTION_REPORTING m_id="21" RELATED_TO="" TAG_DESCRIPTOR="quillon_announcement" instance_id="ACT1033414003319"/>
<TIME_DATE m_id="22" RELATED_TO="" TAG_DESCRIPTOR="quillon_day" instance_id="TIM1031724629572"/>
<NON_HUMAN_PART m_id="23" RELATED_TO="" TAG_DESCRIPTOR="quillon_maps" instance_id="NON1033323164035"/>
<NON_HUMAN_PART m_id="24" RELATED_TO="" TAG_DESCRIPTOR="quillon_shares" instance_id="NON1032100657892"/>
<ACTION_OCCURRENCE m_id="25" RELATED_TO="" TAG_DESCRIPTOR="quillon_rise" instance_id="ACT1030528713056"/>
<LOC_GEO m_id="26" RELATED_TO="" TAG_DESCRIPTOR="quillon_town" instance_id="LOC1033453729410"/>
</Markables>
<Relations>
<CROSS_DOC_COREF r_id="1" note="HUM1031444734771">
  <source m_id="1"/>
  <source m_id="5"/>
  <source m_id="11"/>
  <target m_id="17"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="2" note="ACT1031211113938">
  <source m_id="2"/>
  <source m_id="8"/>
  <target m_id="18"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="3" note="HUM1032869239908">
  <source m_id="3"/>
  <source m_id="9"/>
  <target m_id="19"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="4" note="NON1030407149145">
  <source m_id="4"/>
  <target m_id="20"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="5" note="ACT1033414003319">
  <source m_id="6"/>
  <source m_id="16"/>
  <target m_id="21"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="6" note="TIM1031724629572">
  <source m_id="7"/>
  <target m_id="22"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="7" note="NON1033323164035">
  <source m_id="12"/>
  <target m_id="23"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="8" note="NON1032100657892">
  <source m_id="13"/>
  <target m_id="24"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="9" note="ACT1030528713056">
  <source m_id="14"/>
  <target m_id="25"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="10" note="LOC1033453729410">
  <source m_id="15"/>
  <target m_id="26"/>
</CROSS_DOC_COREF>
</Relations>
</Document>
